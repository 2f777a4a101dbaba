// <thrust/iterator/detail/iterator_category_to_traversal.h>
#pragma once

#include "../../detail/common.h"
