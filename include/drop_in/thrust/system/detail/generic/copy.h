// <thrust/system/detail/generic/copy.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
