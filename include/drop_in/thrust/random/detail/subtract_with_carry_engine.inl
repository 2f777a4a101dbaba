// <thrust/random/detail/subtract_with_carry_engine.inl>
#pragma once

#include "../subtract_with_carry_engine.h"
