// <thrust/system/hip/detail/guarded_hip_runtime_api.h>
#pragma once

#include "../execution_policy.h"
