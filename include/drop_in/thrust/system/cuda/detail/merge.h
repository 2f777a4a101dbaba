// <thrust/system/cuda/detail/merge.h>
#pragma once

#include "../execution_policy.h"
