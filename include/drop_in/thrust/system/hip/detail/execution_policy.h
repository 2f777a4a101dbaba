// <thrust/system/hip/detail/execution_policy.h>
#pragma once

#include "../execution_policy.h"
