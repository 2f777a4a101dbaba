// <thrust/system/tbb/detail/gather.h>
#pragma once

#include "../execution_policy.h"
