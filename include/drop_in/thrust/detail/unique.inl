// <thrust/detail/unique.inl>
#pragma once

#include "../unique.h"
