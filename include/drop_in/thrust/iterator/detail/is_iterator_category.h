// <thrust/iterator/detail/is_iterator_category.h>
#pragma once

#include "../../detail/common.h"
