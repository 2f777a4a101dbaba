// <thrust/system/detail/system_error.inl>
#pragma once

#include "../system_error.h"
