// <thrust/system/detail/generic/reverse.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
