// <thrust/system/tbb/detail/assign_value.h>
#pragma once

#include "../execution_policy.h"
