// <thrust/system/omp/detail/remove.inl>
#pragma once

#include "remove.h"
