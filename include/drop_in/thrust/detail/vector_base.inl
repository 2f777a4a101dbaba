// <thrust/detail/vector_base.inl>
#pragma once

#include "vector_base.h"
