// <thrust/system/detail/sequential/stable_primitive_sort.inl>
#pragma once

#include "stable_primitive_sort.h"
