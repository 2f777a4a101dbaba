// <thrust/system/cpp/detail/set_operations.h>
#pragma once

#include "../execution_policy.h"
