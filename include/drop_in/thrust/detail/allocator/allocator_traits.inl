// <thrust/detail/allocator/allocator_traits.inl>
#pragma once

#include "allocator_traits.h"
