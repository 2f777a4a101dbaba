// <thrust/system/tbb/detail/copy.inl>
#pragma once

#include "copy.h"
