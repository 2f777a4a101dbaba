// <thrust/system/omp/detail/fill.h>
#pragma once

#include "../execution_policy.h"
