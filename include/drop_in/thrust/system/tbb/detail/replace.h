// <thrust/system/tbb/detail/replace.h>
#pragma once

#include "../execution_policy.h"
