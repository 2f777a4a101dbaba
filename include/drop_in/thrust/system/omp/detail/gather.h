// <thrust/system/omp/detail/gather.h>
#pragma once

#include "../execution_policy.h"
