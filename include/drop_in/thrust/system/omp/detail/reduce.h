// <thrust/system/omp/detail/reduce.h>
#pragma once

#include "../execution_policy.h"
