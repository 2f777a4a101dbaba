// <thrust/system/tbb/detail/unique.h>
#pragma once

#include "../execution_policy.h"
