// <thrust/system/hip/detail/gather.h>
#pragma once

#include "../execution_policy.h"
