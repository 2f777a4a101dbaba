// <thrust/system/detail/generic/for_each.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
