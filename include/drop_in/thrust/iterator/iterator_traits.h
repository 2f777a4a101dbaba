// <thrust/iterator/iterator_traits.h>
#pragma once

#include "../../../impel/iterator/iterator_traits.h"
#include "../detail/common.h"
