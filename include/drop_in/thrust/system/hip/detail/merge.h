// <thrust/system/hip/detail/merge.h>
#pragma once

#include "../execution_policy.h"
