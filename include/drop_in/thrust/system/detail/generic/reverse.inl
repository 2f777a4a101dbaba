// <thrust/system/detail/generic/reverse.inl>
#pragma once

#include "reverse.h"
