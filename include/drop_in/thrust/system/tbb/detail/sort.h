// <thrust/system/tbb/detail/sort.h>
#pragma once

#include "../execution_policy.h"
