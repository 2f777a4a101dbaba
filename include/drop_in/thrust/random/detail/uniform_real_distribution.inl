// <thrust/random/detail/uniform_real_distribution.inl>
#pragma once

#include "../uniform_real_distribution.h"
