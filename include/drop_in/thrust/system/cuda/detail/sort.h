// <thrust/system/cuda/detail/sort.h>
#pragma once

#include "../execution_policy.h"
