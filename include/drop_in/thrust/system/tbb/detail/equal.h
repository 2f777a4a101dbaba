// <thrust/system/tbb/detail/equal.h>
#pragma once

#include "../execution_policy.h"
