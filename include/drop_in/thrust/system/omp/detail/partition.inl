// <thrust/system/omp/detail/partition.inl>
#pragma once

#include "partition.h"
