// <thrust/system/detail/generic/adjacent_difference.inl>
#pragma once

#include "adjacent_difference.h"
