// <thrust/system/tbb/detail/for_each.inl>
#pragma once

#include "for_each.h"
