// <thrust/iterator/strided_iterator.h>
#pragma once

#include "../../../impel/iterator/strided_iterator.h"
#include "../detail/common.h"
