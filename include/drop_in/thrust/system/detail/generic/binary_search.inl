// <thrust/system/detail/generic/binary_search.inl>
#pragma once

#include "binary_search.h"
