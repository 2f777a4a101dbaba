// <thrust/system/cpp/detail/inner_product.h>
#pragma once

#include "../execution_policy.h"
