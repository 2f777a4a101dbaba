// <thrust/system/omp/detail/partition.h>
#pragma once

#include "../execution_policy.h"
