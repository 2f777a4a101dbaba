// <thrust/detail/replace.inl>
#pragma once

#include "../replace.h"
