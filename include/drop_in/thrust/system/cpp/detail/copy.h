// <thrust/system/cpp/detail/copy.h>
#pragma once

#include "../execution_policy.h"
