// <thrust/system/hip/detail/fill.h>
#pragma once

#include "../execution_policy.h"
