// <thrust/system/omp/detail/adjacent_difference.h>
#pragma once

#include "../execution_policy.h"
