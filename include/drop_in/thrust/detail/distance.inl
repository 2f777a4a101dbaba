// <thrust/detail/distance.inl>
#pragma once

#include "../distance.h"
