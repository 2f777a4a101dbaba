// <thrust/device_malloc_allocator.h>
#pragma once

#include "detail/common.h"

#include "../../impel/device_malloc_allocator.h"
