// <thrust/system/cuda/detail/logical.h>
#pragma once

#include "../execution_policy.h"
