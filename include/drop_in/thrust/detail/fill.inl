// <thrust/detail/fill.inl>
#pragma once

#include "../fill.h"
