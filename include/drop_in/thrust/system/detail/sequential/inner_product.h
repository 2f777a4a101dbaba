// <thrust/system/detail/sequential/inner_product.h>
#pragma once

#include "../../../detail/common.h"
