// <thrust/mr/allocator.h>
#pragma once

#include "../detail/common.h"

#include "../../../impel/memory/mr/allocator.h"
