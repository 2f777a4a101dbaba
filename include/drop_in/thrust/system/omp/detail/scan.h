// <thrust/system/omp/detail/scan.h>
#pragma once

#include "../execution_policy.h"
