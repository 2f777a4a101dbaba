// <thrust/system/cuda/detail/par.h>
#pragma once

#include "../execution_policy.h"
