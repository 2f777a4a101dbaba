// The primitives that only the selection algorithms use, for the backends of this build.
#pragma once

#include "cpu/serial/chunk_minima.h"
#include "cpu/serial/histogram.h"
#include "cpu/threads/histogram.h"
#include "enabled.h"

#if IMPEL_GPU_KERNELS
#include "gpu/kernel/chunk_minima.h"
#include "gpu/kernel/histogram.h"
#endif

#if IMPEL_HIP_KERNELS
#include "rocprim/histogram.h"
#endif
