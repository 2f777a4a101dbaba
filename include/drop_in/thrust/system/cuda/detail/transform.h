// <thrust/system/cuda/detail/transform.h>
#pragma once

#include "../execution_policy.h"
