// <thrust/system/cuda/detail/adjacent_difference.h>
#pragma once

#include "../execution_policy.h"
