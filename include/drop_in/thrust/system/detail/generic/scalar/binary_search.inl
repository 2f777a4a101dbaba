// <thrust/system/detail/generic/scalar/binary_search.inl>
#pragma once

#include "binary_search.h"
