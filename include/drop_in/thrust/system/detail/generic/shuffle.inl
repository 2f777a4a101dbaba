// <thrust/system/detail/generic/shuffle.inl>
#pragma once

#include "shuffle.h"
