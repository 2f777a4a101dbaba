// <thrust/iterator/constant_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/constant_iterator.h"
