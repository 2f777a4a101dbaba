// <thrust/detail/scatter.inl>
#pragma once

#include "../scatter.h"
