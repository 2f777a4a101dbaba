// <thrust/system/omp/detail/sort.h>
#pragma once

#include "../execution_policy.h"
