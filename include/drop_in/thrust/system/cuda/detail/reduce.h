// <thrust/system/cuda/detail/reduce.h>
#pragma once

#include "../execution_policy.h"
