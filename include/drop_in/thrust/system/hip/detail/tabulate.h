// <thrust/system/hip/detail/tabulate.h>
#pragma once

#include "../execution_policy.h"
