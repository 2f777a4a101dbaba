// <thrust/detail/allocator/tagged_allocator.inl>
#pragma once

#include "tagged_allocator.h"
