// <thrust/system/cuda/detail/dispatch.h>
#pragma once

#include "../execution_policy.h"
