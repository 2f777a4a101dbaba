// <thrust/detail/generate.inl>
#pragma once

#include "../generate.h"
