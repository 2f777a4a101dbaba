// <thrust/system/cuda/detail/unique_by_key.h>
#pragma once

#include "../execution_policy.h"
