// <thrust/system/detail/generic/extrema.inl>
#pragma once

#include "extrema.h"
