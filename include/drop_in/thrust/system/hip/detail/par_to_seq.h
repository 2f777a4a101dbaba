// <thrust/system/hip/detail/par_to_seq.h>
#pragma once

#include "../execution_policy.h"
