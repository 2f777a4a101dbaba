// <thrust/system/tbb/detail/reduce.h>
#pragma once

#include "../execution_policy.h"
