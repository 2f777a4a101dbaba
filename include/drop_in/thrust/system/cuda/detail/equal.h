// <thrust/system/cuda/detail/equal.h>
#pragma once

#include "../execution_policy.h"
