// <thrust/system/cpp/detail/sort.h>
#pragma once

#include "../execution_policy.h"
