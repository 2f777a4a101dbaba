// <thrust/system/hip/detail/mismatch.h>
#pragma once

#include "../execution_policy.h"
