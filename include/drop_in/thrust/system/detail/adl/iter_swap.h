// <thrust/system/detail/adl/iter_swap.h>
#pragma once

#include "../../../detail/common.h"
