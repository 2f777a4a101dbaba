// <thrust/system/detail/error_condition.inl>
#pragma once

#include "../../system_error.h"
