// <thrust/system/omp/detail/inner_product.h>
#pragma once

#include "../execution_policy.h"
