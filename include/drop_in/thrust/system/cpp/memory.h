// <thrust/system/cpp/memory.h>
#pragma once

#include "../../../../impel/memory/system_memory.h"
#include "execution_policy.h"
