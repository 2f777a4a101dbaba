// <thrust/system/hip/detail/replace.h>
#pragma once

#include "../execution_policy.h"
