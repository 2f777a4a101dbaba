// <thrust/system/omp/detail/mismatch.h>
#pragma once

#include "../execution_policy.h"
