// <thrust/detail/swap_ranges.inl>
#pragma once

#include "../swap.h"
