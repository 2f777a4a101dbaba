// <thrust/system/tbb/detail/set_operations.h>
#pragma once

#include "../execution_policy.h"
