// <thrust/system/hip/detail/make_unsigned_special.h>
#pragma once

#include "../execution_policy.h"
