// <thrust/system/tbb/detail/unique.inl>
#pragma once

#include "unique.h"
