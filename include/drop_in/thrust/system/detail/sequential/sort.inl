// <thrust/system/detail/sequential/sort.inl>
#pragma once

#include "sort.h"
