// <thrust/system/omp/detail/merge.h>
#pragma once

#include "../execution_policy.h"
