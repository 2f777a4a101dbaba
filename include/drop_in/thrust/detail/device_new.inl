// <thrust/detail/device_new.inl>
#pragma once

#include "../device_new.h"
