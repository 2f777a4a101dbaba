// <thrust/system/tbb/detail/scan_by_key.h>
#pragma once

#include "../execution_policy.h"
