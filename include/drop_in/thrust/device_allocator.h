// <thrust/device_allocator.h>
#pragma once

#include "../../impel/device_allocator.h"
#include "detail/common.h"
