// <thrust/system/detail/generic/adjacent_difference.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
