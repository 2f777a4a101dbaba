// <thrust/system/tbb/detail/reverse.h>
#pragma once

#include "../execution_policy.h"
