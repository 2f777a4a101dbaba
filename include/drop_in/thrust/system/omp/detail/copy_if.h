// <thrust/system/omp/detail/copy_if.h>
#pragma once

#include "../execution_policy.h"
