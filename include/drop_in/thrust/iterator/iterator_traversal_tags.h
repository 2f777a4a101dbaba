// <thrust/iterator/iterator_traversal_tags.h>
#pragma once

#include "../../../impel/iterator/iterator_categories.h"
#include "../detail/common.h"
