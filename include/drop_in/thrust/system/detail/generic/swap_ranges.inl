// <thrust/system/detail/generic/swap_ranges.inl>
#pragma once

#include "swap_ranges.h"
