// <thrust/detail/device_free.inl>
#pragma once

#include "../device_free.h"
