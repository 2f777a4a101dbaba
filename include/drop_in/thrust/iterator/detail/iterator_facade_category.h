// <thrust/iterator/detail/iterator_facade_category.h>
#pragma once

#include "../../detail/common.h"
