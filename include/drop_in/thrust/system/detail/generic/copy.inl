// <thrust/system/detail/generic/copy.inl>
#pragma once

#include "copy.h"
