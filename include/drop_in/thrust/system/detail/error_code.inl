// <thrust/system/detail/error_code.inl>
#pragma once

#include "../error_code.h"
