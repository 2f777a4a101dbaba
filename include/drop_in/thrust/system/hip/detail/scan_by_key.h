// <thrust/system/hip/detail/scan_by_key.h>
#pragma once

#include "../execution_policy.h"
