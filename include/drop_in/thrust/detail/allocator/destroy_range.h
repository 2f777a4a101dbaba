// <thrust/detail/allocator/destroy_range.h>
#pragma once

#include "../common.h"
