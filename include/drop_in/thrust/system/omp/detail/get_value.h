// <thrust/system/omp/detail/get_value.h>
#pragma once

#include "../execution_policy.h"
