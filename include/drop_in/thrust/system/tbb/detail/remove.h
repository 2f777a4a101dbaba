// <thrust/system/tbb/detail/remove.h>
#pragma once

#include "../execution_policy.h"
