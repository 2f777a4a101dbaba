// <thrust/system/hip/detail/transform_reduce.h>
#pragma once

#include "../execution_policy.h"
