// <thrust/system/cuda/detail/count.h>
#pragma once

#include "../execution_policy.h"
