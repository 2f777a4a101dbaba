// <thrust/system/hip/detail/swap_ranges.h>
#pragma once

#include "../execution_policy.h"
