// <thrust/device_new_allocator.h>
#pragma once

#include "../../impel/device_new_allocator.h"
#include "detail/common.h"
