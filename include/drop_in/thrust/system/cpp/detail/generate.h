// <thrust/system/cpp/detail/generate.h>
#pragma once

#include "../execution_policy.h"
