// <thrust/system/cuda/detail/future.inl>
#pragma once

#include "../future.h"
