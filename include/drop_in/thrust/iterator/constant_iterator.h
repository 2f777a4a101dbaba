// <thrust/iterator/constant_iterator.h>
#pragma once

#include "../../../impel/iterator/constant_iterator.h"
#include "../detail/common.h"
