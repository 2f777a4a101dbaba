// <thrust/system/detail/generic/unique.inl>
#pragma once

#include "unique.h"
