// <thrust/system/cuda/detail/reduce_by_key.h>
#pragma once

#include "../execution_policy.h"
