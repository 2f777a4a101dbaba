#pragma once

#include "algorithm/inner_product.h"
