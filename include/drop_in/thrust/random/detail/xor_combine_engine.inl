// <thrust/random/detail/xor_combine_engine.inl>
#pragma once

#include "../xor_combine_engine.h"
