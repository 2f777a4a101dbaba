// <thrust/system/hip/detail/extrema.h>
#pragma once

#include "../execution_policy.h"
