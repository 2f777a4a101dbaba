// <thrust/system/omp/detail/logical.h>
#pragma once

#include "../execution_policy.h"
