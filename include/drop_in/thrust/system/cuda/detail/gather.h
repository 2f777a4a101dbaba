// <thrust/system/cuda/detail/gather.h>
#pragma once

#include "../execution_policy.h"
