// <thrust/system/cuda/detail/terminate.h>
#pragma once

#include "../execution_policy.h"
