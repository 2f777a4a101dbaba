// <thrust/system/cpp/detail/merge.h>
#pragma once

#include "../execution_policy.h"
