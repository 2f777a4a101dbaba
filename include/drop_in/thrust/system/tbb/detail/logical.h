// <thrust/system/tbb/detail/logical.h>
#pragma once

#include "../execution_policy.h"
