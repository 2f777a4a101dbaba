// <thrust/system/tbb/detail/merge.inl>
#pragma once

#include "merge.h"
