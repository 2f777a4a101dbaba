// <thrust/system/omp/detail/uninitialized_copy.h>
#pragma once

#include "../execution_policy.h"
