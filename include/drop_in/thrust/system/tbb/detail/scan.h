// <thrust/system/tbb/detail/scan.h>
#pragma once

#include "../execution_policy.h"
