// <thrust/system/tbb/detail/unique_by_key.h>
#pragma once

#include "../execution_policy.h"
