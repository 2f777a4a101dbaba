// <thrust/system/cuda/detail/reverse.h>
#pragma once

#include "../execution_policy.h"
