// <thrust/detail/allocator_aware_execution_policy.h>
#pragma once

#include "common.h"
