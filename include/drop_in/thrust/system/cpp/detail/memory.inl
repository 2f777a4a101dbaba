// <thrust/system/cpp/detail/memory.inl>
#pragma once

#include "../memory.h"
