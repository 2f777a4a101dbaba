// <thrust/system/cuda/detail/replace.h>
#pragma once

#include "../execution_policy.h"
