// <thrust/detail/allocator/malloc_allocator.h>
#pragma once

#include "../common.h"
