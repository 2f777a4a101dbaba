// <thrust/system/omp/vector.h>
#pragma once

#include "execution_policy.h"

#include "../../../../impel/container/system_vectors.h"
