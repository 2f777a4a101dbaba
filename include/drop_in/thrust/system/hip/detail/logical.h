// <thrust/system/hip/detail/logical.h>
#pragma once

#include "../execution_policy.h"
