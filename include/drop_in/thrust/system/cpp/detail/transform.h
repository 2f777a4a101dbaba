// <thrust/system/cpp/detail/transform.h>
#pragma once

#include "../execution_policy.h"
