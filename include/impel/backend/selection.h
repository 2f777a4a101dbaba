// The primitives that only the selection algorithms use, for the backends of this build.
#pragma once

#include "enabled.h"
#include "serial/chunk_minima.h"
#include "serial/histogram.h"
#include "threads/histogram.h"

#if IMPEL_GPU_KERNELS
#include "gpu/kernel/chunk_minima.h"
#include "gpu/kernel/histogram.h"
#endif

#if IMPEL_HIP_KERNELS
#include "hip/rocprim/histogram.h"
#endif
