// <thrust/detail/nvtx_policy.h>
#pragma once

#include "common.h"
