// <thrust/system/detail/generic/temporary_buffer.inl>
#pragma once

#include "temporary_buffer.h"
