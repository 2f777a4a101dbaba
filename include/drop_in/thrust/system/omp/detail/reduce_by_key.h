// <thrust/system/omp/detail/reduce_by_key.h>
#pragma once

#include "../execution_policy.h"
