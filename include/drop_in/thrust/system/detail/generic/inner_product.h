// <thrust/system/detail/generic/inner_product.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
