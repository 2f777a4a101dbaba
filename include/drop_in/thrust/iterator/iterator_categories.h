// <thrust/iterator/iterator_categories.h>
#pragma once

#include "../../../impel/iterator/iterator_categories.h"
#include "../detail/common.h"
