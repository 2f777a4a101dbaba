// <thrust/type_traits/unwrap_contiguous_iterator.h>
#pragma once

#include "../detail/config.h"

#include "../../../impel/iterator/raw_cast.h"
