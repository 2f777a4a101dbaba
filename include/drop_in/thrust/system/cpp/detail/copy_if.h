// <thrust/system/cpp/detail/copy_if.h>
#pragma once

#include "../execution_policy.h"
