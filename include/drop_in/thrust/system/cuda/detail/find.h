// <thrust/system/cuda/detail/find.h>
#pragma once

#include "../execution_policy.h"
