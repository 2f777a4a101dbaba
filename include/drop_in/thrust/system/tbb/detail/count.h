// <thrust/system/tbb/detail/count.h>
#pragma once

#include "../execution_policy.h"
