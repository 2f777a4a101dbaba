// <thrust/system/hip/detail/parallel_for.h>
#pragma once

#include "../execution_policy.h"
