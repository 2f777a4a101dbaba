// <thrust/iterator/detail/iterator_category_to_system.h>
#pragma once

#include "../../detail/common.h"
