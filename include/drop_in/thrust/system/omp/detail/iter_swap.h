// <thrust/system/omp/detail/iter_swap.h>
#pragma once

#include "../execution_policy.h"
