// <thrust/detail/execute_with_allocator_fwd.h>
#pragma once

#include "common.h"
