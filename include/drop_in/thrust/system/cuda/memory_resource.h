// <thrust/system/cuda/memory_resource.h>
#pragma once

#include "execution_policy.h"

#include "../../../../impel/memory/system_memory.h"
