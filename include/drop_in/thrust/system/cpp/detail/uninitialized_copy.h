// <thrust/system/cpp/detail/uninitialized_copy.h>
#pragma once

#include "../execution_policy.h"
