// <thrust/system/detail/generic/uninitialized_copy.inl>
#pragma once

#include "uninitialized_copy.h"
