// <thrust/system/detail/sequential/stable_merge_sort.h>
#pragma once

#include "../../../detail/common.h"
