// <thrust/system/detail/generic/scalar/binary_search.h>
#pragma once

#include "../../../../detail/common.h"
