// <thrust/iterator/permutation_iterator.h>
#pragma once

#include "../../../impel/iterator/permutation_iterator.h"
#include "../detail/common.h"
