// <thrust/system/cpp/detail/fill.h>
#pragma once

#include "../execution_policy.h"
