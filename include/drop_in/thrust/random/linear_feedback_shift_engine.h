// <thrust/random/linear_feedback_shift_engine.h>
#pragma once

#include "../../../impel/random/linear_feedback_shift_engine.h"
#include "../detail/common.h"
