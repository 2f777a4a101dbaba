// <thrust/system/hip/detail/general/various.h>
#pragma once

#include "../../execution_policy.h"
