// <thrust/system/hip/detail/assign_value.h>
#pragma once

#include "../execution_policy.h"
