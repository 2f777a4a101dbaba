// <thrust/system/cpp/detail/gather.h>
#pragma once

#include "../execution_policy.h"
