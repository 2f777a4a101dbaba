// <thrust/system/omp/detail/reduce_intervals.inl>
#pragma once

#include "reduce_intervals.h"
