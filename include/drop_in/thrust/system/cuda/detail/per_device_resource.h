// <thrust/system/cuda/detail/per_device_resource.h>
#pragma once

#include "../execution_policy.h"
