// <thrust/system/hip/detail/get_value.h>
#pragma once

#include "../execution_policy.h"
