// <thrust/device_allocator.h>
#pragma once

#include "detail/common.h"

#include "../../impel/device_allocator.h"
