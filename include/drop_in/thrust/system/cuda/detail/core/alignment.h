// <thrust/system/cuda/detail/core/alignment.h>
#pragma once

#include "../../execution_policy.h"
