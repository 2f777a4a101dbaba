// <thrust/system/detail/generic/transform_reduce.inl>
#pragma once

#include "transform_reduce.h"
