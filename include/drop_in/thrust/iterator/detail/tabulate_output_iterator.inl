// <thrust/iterator/detail/tabulate_output_iterator.inl>
#pragma once

#include "../tabulate_output_iterator.h"
