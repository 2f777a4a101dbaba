// <thrust/random/detail/linear_congruential_engine.inl>
#pragma once

#include "../linear_congruential_engine.h"
