// <thrust/system/detail/generic/swap_ranges.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
