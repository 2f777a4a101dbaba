// <thrust/system/omp/memory.h>
#pragma once

#include "execution_policy.h"

#include "../../../../impel/memory/system_memory.h"
