// <thrust/iterator/transform_input_output_iterator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/iterator/transform_input_output_iterator.h"
