// <thrust/detail/mismatch.inl>
#pragma once

#include "../mismatch.h"
