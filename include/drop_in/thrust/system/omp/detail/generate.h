// <thrust/system/omp/detail/generate.h>
#pragma once

#include "../execution_policy.h"
