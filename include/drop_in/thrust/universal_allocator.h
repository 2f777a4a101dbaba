// <thrust/universal_allocator.h>
#pragma once

#include "detail/common.h"

#include "../../impel/universal_allocator.h"
