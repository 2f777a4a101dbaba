// <thrust/system/detail/generic/reduce_by_key.inl>
#pragma once

#include "reduce_by_key.h"
