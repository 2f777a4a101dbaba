// <thrust/system/cuda/detail/sequence.h>
#pragma once

#include "../execution_policy.h"
