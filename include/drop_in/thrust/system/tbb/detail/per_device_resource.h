// <thrust/system/tbb/detail/per_device_resource.h>
#pragma once

#include "../execution_policy.h"
