// <thrust/detail/copy.inl>
#pragma once

#include "../copy.h"
