// <thrust/system/cpp/detail/count.h>
#pragma once

#include "../execution_policy.h"
