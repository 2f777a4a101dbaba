// <thrust/system/tbb/execution_policy.h>
#pragma once

#include "../../../../impel/tbb.h"
#include "../../detail/common.h"
