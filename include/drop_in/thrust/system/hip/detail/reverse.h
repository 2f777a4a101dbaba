// <thrust/system/hip/detail/reverse.h>
#pragma once

#include "../execution_policy.h"
