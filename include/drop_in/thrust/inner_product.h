#pragma once

#include "../../impel/inner_product.h"
#include "detail/common.h"
