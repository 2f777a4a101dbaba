// <thrust/detail/allocator/copy_construct_range.inl>
#pragma once

#include "copy_construct_range.h"
