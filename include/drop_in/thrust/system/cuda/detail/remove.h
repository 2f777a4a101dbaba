// <thrust/system/cuda/detail/remove.h>
#pragma once

#include "../execution_policy.h"
