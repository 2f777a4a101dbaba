// <thrust/system/omp/detail/scan_by_key.h>
#pragma once

#include "../execution_policy.h"
