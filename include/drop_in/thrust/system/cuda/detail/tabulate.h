// <thrust/system/cuda/detail/tabulate.h>
#pragma once

#include "../execution_policy.h"
