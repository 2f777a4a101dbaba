// <thrust/system/tbb/detail/reduce_intervals.h>
#pragma once

#include "../execution_policy.h"
