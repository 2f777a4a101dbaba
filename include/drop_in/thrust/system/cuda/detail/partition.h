// <thrust/system/cuda/detail/partition.h>
#pragma once

#include "../execution_policy.h"
