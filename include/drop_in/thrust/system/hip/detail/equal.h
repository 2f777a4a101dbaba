// <thrust/system/hip/detail/equal.h>
#pragma once

#include "../execution_policy.h"
