// <thrust/system/hip/detail/transform.h>
#pragma once

#include "../execution_policy.h"
