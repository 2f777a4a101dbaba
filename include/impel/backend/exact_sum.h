// run_exact_sum on every backend of this build. It stays out of their own headers, since few
// programs use it.
#pragma once

#include "enabled.h"
#include "threads/exact_sum.h"

#if IMPEL_GPU_KERNELS
#include "gpu/kernel/exact_sum.h"
#endif
