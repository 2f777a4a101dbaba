// <thrust/iterator/detail/transform_input_output_iterator.inl>
#pragma once

#include "../transform_input_output_iterator.h"
