// <thrust/system/omp/detail/count.h>
#pragma once

#include "../execution_policy.h"
