// <thrust/detail/find.inl>
#pragma once

#include "../find.h"
