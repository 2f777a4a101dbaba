// <thrust/system/hip/detail/internal/copy_cross_system.h>
#pragma once

#include "../../execution_policy.h"
