// <thrust/inner_product.h>
#pragma once

#include "detail/common.h"

#include "../../impel/inner_product.h"
