// <thrust/iterator/permutation_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/permutation_iterator.h"
