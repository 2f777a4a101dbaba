// <thrust/system/tbb/detail/uninitialized_fill.h>
#pragma once

#include "../execution_policy.h"
