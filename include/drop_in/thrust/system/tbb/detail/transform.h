// <thrust/system/tbb/detail/transform.h>
#pragma once

#include "../execution_policy.h"
