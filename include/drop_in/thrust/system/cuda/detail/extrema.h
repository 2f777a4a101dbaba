// <thrust/system/cuda/detail/extrema.h>
#pragma once

#include "../execution_policy.h"
