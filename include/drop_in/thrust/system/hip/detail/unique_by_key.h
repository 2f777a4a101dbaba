// <thrust/system/hip/detail/unique_by_key.h>
#pragma once

#include "../execution_policy.h"
