// <thrust/detail/allocator/copy_construct_range.h>
#pragma once

#include "../common.h"
