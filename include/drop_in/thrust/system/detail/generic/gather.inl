// <thrust/system/detail/generic/gather.inl>
#pragma once

#include "gather.h"
