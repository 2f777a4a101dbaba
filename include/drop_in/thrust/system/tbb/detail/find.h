// <thrust/system/tbb/detail/find.h>
#pragma once

#include "../execution_policy.h"
