// <thrust/system/hip/detail/unique.h>
#pragma once

#include "../execution_policy.h"
