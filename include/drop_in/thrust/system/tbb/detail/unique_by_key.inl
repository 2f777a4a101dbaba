// <thrust/system/tbb/detail/unique_by_key.inl>
#pragma once

#include "unique_by_key.h"
