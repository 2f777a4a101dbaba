// <thrust/iterator/detail/iterator_category_with_system_and_traversal.h>
#pragma once

#include "../../detail/common.h"

#include "../../../../impel/iterator/iterator_categories.h"
