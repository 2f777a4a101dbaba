// <thrust/system/tbb/detail/reduce_by_key.inl>
#pragma once

#include "reduce_by_key.h"
