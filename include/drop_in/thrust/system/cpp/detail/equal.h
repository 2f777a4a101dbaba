// <thrust/system/cpp/detail/equal.h>
#pragma once

#include "../execution_policy.h"
