// <thrust/system/tbb/detail/memory.inl>
#pragma once

#include "../memory.h"
