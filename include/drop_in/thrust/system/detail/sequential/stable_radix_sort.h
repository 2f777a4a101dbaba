// <thrust/system/detail/sequential/stable_radix_sort.h>
#pragma once

#include "../../../detail/common.h"
