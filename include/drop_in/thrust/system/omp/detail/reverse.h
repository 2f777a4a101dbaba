// <thrust/system/omp/detail/reverse.h>
#pragma once

#include "../execution_policy.h"
