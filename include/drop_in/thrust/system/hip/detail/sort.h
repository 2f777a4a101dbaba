// <thrust/system/hip/detail/sort.h>
#pragma once

#include "../execution_policy.h"
