// <thrust/system/cuda/detail/copy.h>
#pragma once

#include "../execution_policy.h"
