// <thrust/detail/allocator/malloc_allocator.inl>
#pragma once

#include "malloc_allocator.h"
