// <thrust/system/cpp/detail/tabulate.h>
#pragma once

#include "../execution_policy.h"
