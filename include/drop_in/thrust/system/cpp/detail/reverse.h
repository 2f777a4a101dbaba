// <thrust/system/cpp/detail/reverse.h>
#pragma once

#include "../execution_policy.h"
