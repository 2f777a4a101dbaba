// <thrust/iterator/transform_iterator.h>
#pragma once

#include "../../../impel/iterator/transform_iterator.h"
#include "../detail/common.h"
