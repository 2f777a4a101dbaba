// <thrust/system/cuda/detail/generate.h>
#pragma once

#include "../execution_policy.h"
