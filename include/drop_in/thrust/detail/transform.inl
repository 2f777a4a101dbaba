// <thrust/detail/transform.inl>
#pragma once

#include "../transform.h"
