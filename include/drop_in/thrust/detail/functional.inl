// <thrust/detail/functional.inl>
#pragma once

#include "../functional.h"
