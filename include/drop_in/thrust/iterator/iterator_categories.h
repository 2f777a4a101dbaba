// <thrust/iterator/iterator_categories.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/iterator_categories.h"
