// <thrust/system/hip/detail/dispatch.h>
#pragma once

#include "../execution_policy.h"
