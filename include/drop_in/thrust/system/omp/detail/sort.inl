// <thrust/system/omp/detail/sort.inl>
#pragma once

#include "sort.h"
