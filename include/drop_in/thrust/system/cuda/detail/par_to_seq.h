// <thrust/system/cuda/detail/par_to_seq.h>
#pragma once

#include "../execution_policy.h"
