// <thrust/system/cuda/detail/cdp_dispatch.h>
#pragma once

#include "../execution_policy.h"
