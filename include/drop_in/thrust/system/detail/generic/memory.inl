// <thrust/system/detail/generic/memory.inl>
#pragma once

#include "memory.h"
