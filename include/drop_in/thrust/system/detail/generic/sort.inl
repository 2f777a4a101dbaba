// <thrust/system/detail/generic/sort.inl>
#pragma once

#include "sort.h"
