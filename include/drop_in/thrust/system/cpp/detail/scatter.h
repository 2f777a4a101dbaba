// <thrust/system/cpp/detail/scatter.h>
#pragma once

#include "../execution_policy.h"
