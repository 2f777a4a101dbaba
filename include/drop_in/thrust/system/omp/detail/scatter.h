// <thrust/system/omp/detail/scatter.h>
#pragma once

#include "../execution_policy.h"
