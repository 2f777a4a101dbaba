// <thrust/system/omp/detail/reduce.inl>
#pragma once

#include "reduce.h"
