// <thrust/system/tbb/detail/swap_ranges.h>
#pragma once

#include "../execution_policy.h"
