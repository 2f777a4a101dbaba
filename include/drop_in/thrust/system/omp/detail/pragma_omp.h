// <thrust/system/omp/detail/pragma_omp.h>
#pragma once

#include "../execution_policy.h"
