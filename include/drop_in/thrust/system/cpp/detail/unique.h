// <thrust/system/cpp/detail/unique.h>
#pragma once

#include "../execution_policy.h"
