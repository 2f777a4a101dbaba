// <thrust/system/detail/generic/fill.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
