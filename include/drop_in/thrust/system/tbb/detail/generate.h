// <thrust/system/tbb/detail/generate.h>
#pragma once

#include "../execution_policy.h"
