// <thrust/system/omp/detail/binary_search.h>
#pragma once

#include "../execution_policy.h"
