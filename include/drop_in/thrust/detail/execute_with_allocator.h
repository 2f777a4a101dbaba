// <thrust/detail/execute_with_allocator.h>
#pragma once

#include "../../../impel/execution_policy.h"
#include "common.h"
