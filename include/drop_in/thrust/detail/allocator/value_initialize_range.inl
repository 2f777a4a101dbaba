// <thrust/detail/allocator/value_initialize_range.inl>
#pragma once

#include "value_initialize_range.h"
