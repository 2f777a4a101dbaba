// <thrust/system/detail/generic/reduce.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
