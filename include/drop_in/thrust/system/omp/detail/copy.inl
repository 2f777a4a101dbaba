// <thrust/system/omp/detail/copy.inl>
#pragma once

#include "copy.h"
