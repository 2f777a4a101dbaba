// <thrust/system/cuda/detail/swap_ranges.h>
#pragma once

#include "../execution_policy.h"
