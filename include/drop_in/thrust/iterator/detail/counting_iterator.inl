// <thrust/iterator/detail/counting_iterator.inl>
#pragma once

#include "../counting_iterator.h"
