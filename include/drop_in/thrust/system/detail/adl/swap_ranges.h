// <thrust/system/detail/adl/swap_ranges.h>
#pragma once

#include "../../../detail/common.h"
