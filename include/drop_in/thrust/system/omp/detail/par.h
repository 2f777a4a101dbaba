// <thrust/system/omp/detail/par.h>
#pragma once

#include "../execution_policy.h"
