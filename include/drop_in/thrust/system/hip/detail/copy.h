// <thrust/system/hip/detail/copy.h>
#pragma once

#include "../execution_policy.h"
