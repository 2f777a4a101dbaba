// <thrust/iterator/detail/transform_output_iterator.inl>
#pragma once

#include "../transform_output_iterator.h"
