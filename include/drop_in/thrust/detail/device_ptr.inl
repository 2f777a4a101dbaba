// <thrust/detail/device_ptr.inl>
#pragma once

#include "../device_ptr.h"
