// <thrust/system/omp/execution_policy.h>
#pragma once

#include "../../../../impel/omp.h"
#include "../../detail/common.h"
