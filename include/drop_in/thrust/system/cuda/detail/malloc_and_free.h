// <thrust/system/cuda/detail/malloc_and_free.h>
#pragma once

#include "../execution_policy.h"
