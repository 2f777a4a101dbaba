// <thrust/detail/allocator/default_construct_range.h>
#pragma once

#include "../common.h"
