// <thrust/system/cuda/detail/assign_value.h>
#pragma once

#include "../execution_policy.h"
