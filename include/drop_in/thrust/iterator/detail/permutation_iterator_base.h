// <thrust/iterator/detail/permutation_iterator_base.h>
#pragma once

#include "../../detail/common.h"
