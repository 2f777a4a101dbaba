// <thrust/system/omp/detail/copy.h>
#pragma once

#include "../execution_policy.h"
