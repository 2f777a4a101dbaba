// <thrust/system/tbb/detail/partition.h>
#pragma once

#include "../execution_policy.h"
