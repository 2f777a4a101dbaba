// <thrust/system/cuda/detail/mismatch.h>
#pragma once

#include "../execution_policy.h"
