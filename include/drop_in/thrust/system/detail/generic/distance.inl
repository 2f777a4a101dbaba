// <thrust/system/detail/generic/distance.inl>
#pragma once

#include "distance.h"
