// <thrust/mr/host_memory_resource.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/memory/system_memory.h"
