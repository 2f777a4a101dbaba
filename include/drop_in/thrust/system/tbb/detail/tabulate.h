// <thrust/system/tbb/detail/tabulate.h>
#pragma once

#include "../execution_policy.h"
