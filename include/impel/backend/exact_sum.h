// run_exact_sum on every backend of this build. It stays out of their own headers, since few
// programs use it.
#pragma once

#include "cpu/threads/exact_sum.h"
#include "enabled.h"

#if IMPEL_GPU_KERNELS
#include "gpu/kernel/exact_sum.h"
#endif
