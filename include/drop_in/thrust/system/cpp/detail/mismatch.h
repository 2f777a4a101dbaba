// <thrust/system/cpp/detail/mismatch.h>
#pragma once

#include "../execution_policy.h"
