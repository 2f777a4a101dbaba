// <thrust/system/omp/detail/set_operations.h>
#pragma once

#include "../execution_policy.h"
