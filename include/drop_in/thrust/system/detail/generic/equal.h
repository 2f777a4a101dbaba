// <thrust/system/detail/generic/equal.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
