// <thrust/detail/extrema.inl>
#pragma once

#include "../extrema.h"
