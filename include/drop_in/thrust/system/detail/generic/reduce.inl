// <thrust/system/detail/generic/reduce.inl>
#pragma once

#include "reduce.h"
