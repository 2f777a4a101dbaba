// <thrust/mr/device_memory_resource.h>
#pragma once

#include "../../../impel/memory/system_memory.h"
#include "../detail/common.h"
