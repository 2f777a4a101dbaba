// <thrust/system/cuda/detail/inner_product.h>
#pragma once

#include "../execution_policy.h"
