// <thrust/system/tbb/detail/sort.inl>
#pragma once

#include "sort.h"
