// <thrust/detail/device_delete.inl>
#pragma once

#include "../device_delete.h"
