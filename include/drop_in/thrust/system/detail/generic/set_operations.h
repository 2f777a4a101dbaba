// <thrust/system/detail/generic/set_operations.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
