// <thrust/system/tbb/detail/scatter.h>
#pragma once

#include "../execution_policy.h"
