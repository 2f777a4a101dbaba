// <thrust/system/tbb/detail/fill.h>
#pragma once

#include "../execution_policy.h"
