// <thrust/system/detail/adl/binary_search.h>
#pragma once

#include "../../../detail/common.h"
