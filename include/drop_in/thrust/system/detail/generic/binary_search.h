// <thrust/system/detail/generic/binary_search.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
