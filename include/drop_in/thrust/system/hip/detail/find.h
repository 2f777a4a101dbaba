// <thrust/system/hip/detail/find.h>
#pragma once

#include "../execution_policy.h"
