// <thrust/system/detail/generic/merge.h>
#pragma once

#include "../../../detail/generic_algorithms.h"
