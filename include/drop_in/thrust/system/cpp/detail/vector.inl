// <thrust/system/cpp/detail/vector.inl>
#pragma once

#include "../vector.h"
