// <thrust/iterator/transform_input_output_iterator.h>
#pragma once

#include "../../../impel/iterator/transform_input_output_iterator.h"
#include "../detail/common.h"
