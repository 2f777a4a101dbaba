// <thrust/detail/count.inl>
#pragma once

#include "../count.h"
