// <thrust/system/cuda/detail/internal/copy_device_to_device.h>
#pragma once

#include "../../execution_policy.h"
