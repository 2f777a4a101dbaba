// <thrust/system/detail/generic/count.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
