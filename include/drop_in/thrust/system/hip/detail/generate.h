// <thrust/system/hip/detail/generate.h>
#pragma once

#include "../execution_policy.h"
