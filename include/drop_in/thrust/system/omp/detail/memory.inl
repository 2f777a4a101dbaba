// <thrust/system/omp/detail/memory.inl>
#pragma once

#include "../memory.h"
