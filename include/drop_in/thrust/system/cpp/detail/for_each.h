// <thrust/system/cpp/detail/for_each.h>
#pragma once

#include "../execution_policy.h"
