// <thrust/system/cuda/detail/unique.h>
#pragma once

#include "../execution_policy.h"
