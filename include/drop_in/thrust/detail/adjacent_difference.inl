// <thrust/detail/adjacent_difference.inl>
#pragma once

#include "../adjacent_difference.h"
