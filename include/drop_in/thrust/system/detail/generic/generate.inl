// <thrust/system/detail/generic/generate.inl>
#pragma once

#include "generate.h"
