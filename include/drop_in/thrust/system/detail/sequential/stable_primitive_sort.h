// <thrust/system/detail/sequential/stable_primitive_sort.h>
#pragma once

#include "../../../detail/common.h"
