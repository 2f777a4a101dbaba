// <thrust/system/detail/generic/advance.inl>
#pragma once

#include "advance.h"
