// <thrust/detail/complex/complex.inl>
#pragma once

#include "../../complex.h"
