// <thrust/system/cuda/detail/guarded_cuda_runtime_api.h>
#pragma once

#include "../execution_policy.h"
