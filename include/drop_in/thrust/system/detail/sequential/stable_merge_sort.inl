// <thrust/system/detail/sequential/stable_merge_sort.inl>
#pragma once

#include "stable_merge_sort.h"
