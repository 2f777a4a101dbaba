// <thrust/system/cpp/detail/remove.h>
#pragma once

#include "../execution_policy.h"
