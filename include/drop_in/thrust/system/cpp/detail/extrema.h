// <thrust/system/cpp/detail/extrema.h>
#pragma once

#include "../execution_policy.h"
