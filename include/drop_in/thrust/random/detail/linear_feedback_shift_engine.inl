// <thrust/random/detail/linear_feedback_shift_engine.inl>
#pragma once

#include "../linear_feedback_shift_engine.h"
