// <thrust/system/detail/sequential/insertion_sort.h>
#pragma once

#include "../../../detail/common.h"
