// <thrust/system/hip/detail/guarded_driver_types.h>
#pragma once

#include "../execution_policy.h"
