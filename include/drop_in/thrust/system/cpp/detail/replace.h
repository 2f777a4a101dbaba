// <thrust/system/cpp/detail/replace.h>
#pragma once

#include "../execution_policy.h"
