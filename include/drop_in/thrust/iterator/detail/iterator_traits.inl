// <thrust/iterator/detail/iterator_traits.inl>
#pragma once

#include "../iterator_traits.h"
