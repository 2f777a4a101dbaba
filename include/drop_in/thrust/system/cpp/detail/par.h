// <thrust/system/cpp/detail/par.h>
#pragma once

#include "../execution_policy.h"
