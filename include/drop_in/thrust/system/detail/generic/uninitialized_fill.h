// <thrust/system/detail/generic/uninitialized_fill.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
