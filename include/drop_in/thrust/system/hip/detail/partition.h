// <thrust/system/hip/detail/partition.h>
#pragma once

#include "../execution_policy.h"
