// <thrust/system/hip/detail/scatter.h>
#pragma once

#include "../execution_policy.h"
