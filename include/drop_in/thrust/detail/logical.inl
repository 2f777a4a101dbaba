// <thrust/detail/logical.inl>
#pragma once

#include "../logical.h"
