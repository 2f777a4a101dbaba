// <thrust/detail/pointer.inl>
#pragma once

#include "pointer.h"
