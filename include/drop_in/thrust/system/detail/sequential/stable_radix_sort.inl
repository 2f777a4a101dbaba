// <thrust/system/detail/sequential/stable_radix_sort.inl>
#pragma once

#include "stable_radix_sort.h"
