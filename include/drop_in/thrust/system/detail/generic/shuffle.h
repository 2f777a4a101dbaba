// <thrust/system/detail/generic/shuffle.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
