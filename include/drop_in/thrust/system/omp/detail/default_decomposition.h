// <thrust/system/omp/detail/default_decomposition.h>
#pragma once

#include "../execution_policy.h"
