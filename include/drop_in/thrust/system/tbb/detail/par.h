// <thrust/system/tbb/detail/par.h>
#pragma once

#include "execution_policy.h"
