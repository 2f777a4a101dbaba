// <thrust/system/tbb/detail/mismatch.h>
#pragma once

#include "../execution_policy.h"
