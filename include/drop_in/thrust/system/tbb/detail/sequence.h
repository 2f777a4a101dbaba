// <thrust/system/tbb/detail/sequence.h>
#pragma once

#include "../execution_policy.h"
