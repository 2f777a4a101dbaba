// <thrust/system/detail/generic/sort.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
