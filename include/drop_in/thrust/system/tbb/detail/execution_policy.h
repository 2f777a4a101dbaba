// <thrust/system/tbb/detail/execution_policy.h>
#pragma once

#include "../execution_policy.h"
