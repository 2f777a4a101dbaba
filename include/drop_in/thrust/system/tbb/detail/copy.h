// <thrust/system/tbb/detail/copy.h>
#pragma once

#include "../execution_policy.h"
