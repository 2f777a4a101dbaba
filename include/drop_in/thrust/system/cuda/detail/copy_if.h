// <thrust/system/cuda/detail/copy_if.h>
#pragma once

#include "../execution_policy.h"
