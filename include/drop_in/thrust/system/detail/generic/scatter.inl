// <thrust/system/detail/generic/scatter.inl>
#pragma once

#include "scatter.h"
