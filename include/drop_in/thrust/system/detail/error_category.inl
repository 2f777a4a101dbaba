// <thrust/system/detail/error_category.inl>
#pragma once

#include "../../system_error.h"
