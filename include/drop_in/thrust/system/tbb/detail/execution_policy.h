// <thrust/system/tbb/detail/execution_policy.h>: naming the policy needs no TBB.
#pragma once

#include "../../../detail/common.h"
