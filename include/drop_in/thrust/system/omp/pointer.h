// <thrust/system/omp/pointer.h>
#pragma once

#include "execution_policy.h"

#include "../../../../impel/memory/system_memory.h"
