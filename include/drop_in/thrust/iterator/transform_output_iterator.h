// <thrust/iterator/transform_output_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/transform_output_iterator.h"
