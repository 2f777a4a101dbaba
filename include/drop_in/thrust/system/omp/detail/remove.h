// <thrust/system/omp/detail/remove.h>
#pragma once

#include "../execution_policy.h"
