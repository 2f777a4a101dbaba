// <thrust/system/cpp/detail/logical.h>
#pragma once

#include "../execution_policy.h"
