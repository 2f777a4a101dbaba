// <thrust/detail/device_malloc.inl>
#pragma once

#include "../device_malloc.h"
