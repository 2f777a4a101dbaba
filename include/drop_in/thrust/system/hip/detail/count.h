// <thrust/system/hip/detail/count.h>
#pragma once

#include "../execution_policy.h"
