// <thrust/system/omp/detail/transform.h>
#pragma once

#include "../execution_policy.h"
