// <thrust/iterator/iterator_traits.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/iterator_traits.h"
