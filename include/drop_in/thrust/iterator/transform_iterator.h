// <thrust/iterator/transform_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/transform_iterator.h"
