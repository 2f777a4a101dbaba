// <thrust/system/detail/generic/transform.inl>
#pragma once

#include "transform.h"
