// <thrust/system/cpp/detail/reduce.h>
#pragma once

#include "../execution_policy.h"
