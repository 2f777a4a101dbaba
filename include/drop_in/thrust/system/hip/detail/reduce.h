// <thrust/system/hip/detail/reduce.h>
#pragma once

#include "../execution_policy.h"
