// <thrust/system/omp/detail/tabulate.h>
#pragma once

#include "../execution_policy.h"
