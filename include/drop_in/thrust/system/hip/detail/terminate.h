// <thrust/system/hip/detail/terminate.h>
#pragma once

#include "../execution_policy.h"
