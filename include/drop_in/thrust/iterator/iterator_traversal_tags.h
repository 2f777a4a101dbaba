// <thrust/iterator/iterator_traversal_tags.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/iterator_categories.h"
