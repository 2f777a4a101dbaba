// <thrust/system/cuda/detail/memory.inl>
#pragma once

#include "../memory.h"
