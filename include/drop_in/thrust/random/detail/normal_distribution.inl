// <thrust/random/detail/normal_distribution.inl>
#pragma once

#include "../normal_distribution.h"
