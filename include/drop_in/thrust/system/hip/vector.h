// <thrust/system/hip/vector.h>
#pragma once

#include "../../../../impel/container/system_vectors.h"
#include "execution_policy.h"
