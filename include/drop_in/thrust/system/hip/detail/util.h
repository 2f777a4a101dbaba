// <thrust/system/hip/detail/util.h>
#pragma once

#include "../execution_policy.h"
