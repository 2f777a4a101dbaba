// <thrust/system/omp/detail/find.h>
#pragma once

#include "../execution_policy.h"
