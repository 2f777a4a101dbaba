// <thrust/system/omp/detail/replace.h>
#pragma once

#include "../execution_policy.h"
