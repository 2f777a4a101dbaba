// <thrust/system/cuda/detail/cross_system.h>
#pragma once

#include "../execution_policy.h"
