// <thrust/detail/allocator/fill_construct_range.inl>
#pragma once

#include "fill_construct_range.h"
