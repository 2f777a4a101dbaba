// <thrust/system/hip/detail/par.h>
#pragma once

#include "../execution_policy.h"
