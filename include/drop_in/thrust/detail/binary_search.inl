// <thrust/detail/binary_search.inl>
#pragma once

#include "../binary_search.h"
