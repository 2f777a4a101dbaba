// <thrust/iterator/detail/reverse_iterator.inl>
#pragma once

#include "../reverse_iterator.h"
