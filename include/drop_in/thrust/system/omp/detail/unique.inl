// <thrust/system/omp/detail/unique.inl>
#pragma once

#include "unique.h"
