// <thrust/system/hip/detail/cross_system.h>
#pragma once

#include "../execution_policy.h"
