// <thrust/system/detail/generic/mismatch.inl>
#pragma once

#include "mismatch.h"
