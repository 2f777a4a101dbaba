// <thrust/system/omp/detail/equal.h>
#pragma once

#include "../execution_policy.h"
