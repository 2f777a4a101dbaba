// <thrust/detail/transform_reduce.inl>
#pragma once

#include "../transform_reduce.h"
