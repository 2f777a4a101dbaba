// <thrust/system/detail/generic/partition.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
