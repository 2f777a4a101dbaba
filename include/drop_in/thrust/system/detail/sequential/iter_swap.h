// <thrust/system/detail/sequential/iter_swap.h>
#pragma once

#include "../../../detail/common.h"
