// <thrust/system/detail/generic/gather.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
