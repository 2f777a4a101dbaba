// <thrust/detail/allocator/fill_construct_range.h>
#pragma once

#include "../common.h"
