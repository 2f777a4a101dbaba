// <thrust/system/omp/detail/extrema.h>
#pragma once

#include "../execution_policy.h"
