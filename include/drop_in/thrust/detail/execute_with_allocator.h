// <thrust/detail/execute_with_allocator.h>
#pragma once

#include "common.h"

#include "../../../impel/execution_policy.h"
