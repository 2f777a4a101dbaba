// <thrust/iterator/detail/transform_iterator.inl>
#pragma once

#include "../transform_iterator.h"
