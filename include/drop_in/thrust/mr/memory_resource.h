// <thrust/mr/memory_resource.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/memory/mr/memory_resource.h"
