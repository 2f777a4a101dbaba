// <thrust/system/cuda/detail/uninitialized_copy.h>
#pragma once

#include "../execution_policy.h"
