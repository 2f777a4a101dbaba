// <thrust/device_malloc_allocator.h>
#pragma once

#include "../../impel/device_malloc_allocator.h"
#include "detail/common.h"
