// <thrust/system/detail/generic/mismatch.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
