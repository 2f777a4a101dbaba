// The primitives that only the selection algorithms use, for the backends of this build.
//
// run_histogram(c, in, n, bin_of, bins, out)
//   out[b] is the number of elements with bin_of(x) == b, for each b below `bins`.
#pragma once

#include "common/chunk_minima.h"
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
