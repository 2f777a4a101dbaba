// <thrust/inner_product.h>
#pragma once

#include "../../impel/inner_product.h"
#include "detail/common.h"
