// <thrust/system/tbb/detail/merge.h>
#pragma once

#include "../execution_policy.h"
