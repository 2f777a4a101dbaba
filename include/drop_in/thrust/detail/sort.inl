// <thrust/detail/sort.inl>
#pragma once

#include "../sort.h"
