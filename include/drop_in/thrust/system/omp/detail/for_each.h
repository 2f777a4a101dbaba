// <thrust/system/omp/detail/for_each.h>
#pragma once

#include "../execution_policy.h"
