// <thrust/system/cuda/detail/fill.h>
#pragma once

#include "../execution_policy.h"
