// <thrust/type_traits/unwrap_contiguous_iterator.h>
#pragma once

#include "../../../impel/iterator/raw_cast.h"
#include "../detail/config.h"
