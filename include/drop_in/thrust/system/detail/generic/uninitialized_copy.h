// <thrust/system/detail/generic/uninitialized_copy.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
