// <thrust/system/cpp/detail/partition.h>
#pragma once

#include "../execution_policy.h"
