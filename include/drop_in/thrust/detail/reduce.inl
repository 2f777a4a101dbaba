// <thrust/detail/reduce.inl>
#pragma once

#include "../reduce.h"
