// <thrust/detail/inner_product.inl>
#pragma once

#include "../inner_product.h"
