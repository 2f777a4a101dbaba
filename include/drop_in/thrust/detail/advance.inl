// <thrust/detail/advance.inl>
#pragma once

#include "../advance.h"
