// <thrust/universal_allocator.h>
#pragma once

#include "../../impel/universal_allocator.h"
#include "detail/common.h"
