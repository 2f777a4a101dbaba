// <thrust/detail/allocator/value_initialize_range.h>
#pragma once

#include "../common.h"
