// <thrust/random/detail/linear_feedback_shift_engine_wordmask.h>
#pragma once

#include "../../random.h"
