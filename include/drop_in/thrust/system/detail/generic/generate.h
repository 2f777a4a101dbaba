// <thrust/system/detail/generic/generate.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
