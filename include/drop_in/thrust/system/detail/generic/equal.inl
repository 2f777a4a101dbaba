// <thrust/system/detail/generic/equal.inl>
#pragma once

#include "equal.h"
