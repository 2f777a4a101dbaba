// <thrust/detail/uninitialized_copy.inl>
#pragma once

#include "../uninitialized_copy.h"
