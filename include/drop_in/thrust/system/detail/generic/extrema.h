// <thrust/system/detail/generic/extrema.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
