// <thrust/system/detail/generic/uninitialized_fill.inl>
#pragma once

#include "uninitialized_fill.h"
