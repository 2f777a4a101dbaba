// <thrust/system/detail/generic/reduce_by_key.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
