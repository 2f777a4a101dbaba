// <thrust/system/cpp/detail/find.h>
#pragma once

#include "../execution_policy.h"
