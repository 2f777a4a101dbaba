// <thrust/detail/allocator/temporary_allocator.inl>
#pragma once

#include "temporary_allocator.h"
