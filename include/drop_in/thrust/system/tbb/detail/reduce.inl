// <thrust/system/tbb/detail/reduce.inl>
#pragma once

#include "reduce.h"
