// <thrust/detail/type_traits/iterator/is_output_iterator.h>
#pragma once

#include "../../common.h"
