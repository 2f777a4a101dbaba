// <thrust/system/detail/sequential/binary_search.h>
#pragma once

#include "../../../detail/common.h"
