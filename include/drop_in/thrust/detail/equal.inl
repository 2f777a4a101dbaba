// <thrust/detail/equal.inl>
#pragma once

#include "../equal.h"
