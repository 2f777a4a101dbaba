// <thrust/system/detail/generic/set_operations.inl>
#pragma once

#include "set_operations.h"
