// <thrust/system/tbb/detail/remove.inl>
#pragma once

#include "remove.h"
