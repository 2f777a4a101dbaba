// <thrust/system/hip/detail/sequence.h>
#pragma once

#include "../execution_policy.h"
