// <thrust/system/detail/sequential/swap_ranges.h>
#pragma once

#include "../../../detail/common.h"
