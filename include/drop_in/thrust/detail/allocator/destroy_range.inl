// <thrust/detail/allocator/destroy_range.inl>
#pragma once

#include "destroy_range.h"
