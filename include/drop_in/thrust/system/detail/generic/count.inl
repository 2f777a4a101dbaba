// <thrust/system/detail/generic/count.inl>
#pragma once

#include "count.h"
