// <thrust/mr/allocator.h>
#pragma once

#include "../../../impel/memory/mr/allocator.h"
#include "../detail/common.h"
