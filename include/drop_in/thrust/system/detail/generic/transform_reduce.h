// <thrust/system/detail/generic/transform_reduce.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
