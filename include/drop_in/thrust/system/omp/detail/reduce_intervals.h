// <thrust/system/omp/detail/reduce_intervals.h>
#pragma once

#include "../execution_policy.h"
