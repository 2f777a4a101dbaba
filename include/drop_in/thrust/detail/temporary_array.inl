// <thrust/detail/temporary_array.inl>
#pragma once

#include "temporary_array.h"
