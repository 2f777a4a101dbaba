// <thrust/system/detail/generic/scatter.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
