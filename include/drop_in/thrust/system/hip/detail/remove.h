// <thrust/system/hip/detail/remove.h>
#pragma once

#include "../execution_policy.h"
