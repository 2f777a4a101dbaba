// <thrust/system/detail/adl/inner_product.h>
#pragma once

#include "../../../detail/common.h"
