#pragma once

#include "../../impel/device_allocator.h"
#include "detail/common.h"
