// <thrust/system/hip/detail/scan.h>
#pragma once

#include "../execution_policy.h"
