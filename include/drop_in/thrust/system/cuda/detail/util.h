// <thrust/system/cuda/detail/util.h>
#pragma once

#include "../execution_policy.h"
