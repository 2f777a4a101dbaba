// <thrust/random/detail/uniform_int_distribution.inl>
#pragma once

#include "../uniform_int_distribution.h"
