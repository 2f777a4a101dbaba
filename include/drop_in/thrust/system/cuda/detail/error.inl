// <thrust/system/cuda/detail/error.inl>
#pragma once

#include "../error.h"
