// <thrust/system/omp/detail/per_device_resource.h>
#pragma once

#include "../execution_policy.h"
