// <thrust/system/tbb/detail/partition.inl>
#pragma once

#include "partition.h"
