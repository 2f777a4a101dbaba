// <thrust/system/omp/detail/unique.h>
#pragma once

#include "../execution_policy.h"
