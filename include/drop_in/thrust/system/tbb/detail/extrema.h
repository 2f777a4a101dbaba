// <thrust/system/tbb/detail/extrema.h>
#pragma once

#include "../execution_policy.h"
