// <thrust/system/omp/detail/reduce_by_key.inl>
#pragma once

#include "reduce_by_key.h"
