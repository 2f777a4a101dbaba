// <thrust/system/omp/detail/default_decomposition.inl>
#pragma once

#include "default_decomposition.h"
