// <thrust/system/detail/generic/find.inl>
#pragma once

#include "find.h"
