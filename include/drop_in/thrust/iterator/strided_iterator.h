// <thrust/iterator/strided_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/strided_iterator.h"
