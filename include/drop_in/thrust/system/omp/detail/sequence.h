// <thrust/system/omp/detail/sequence.h>
#pragma once

#include "../execution_policy.h"
