// <thrust/system/hip/detail/per_device_resource.h>
#pragma once

#include "../execution_policy.h"
