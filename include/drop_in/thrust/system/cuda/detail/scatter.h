// <thrust/system/cuda/detail/scatter.h>
#pragma once

#include "../execution_policy.h"
