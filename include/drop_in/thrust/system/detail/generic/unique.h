// <thrust/system/detail/generic/unique.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
