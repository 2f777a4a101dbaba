// The primitives that only the selection algorithms use, for the backends of this build.
#pragma once

#include "enabled.h"
#include "serial/chunk_minima.h"
#include "serial/histogram.h"
#include "threads/histogram.h"

#if IMPEL_GPU_KERNELS
#include "gpu/kernel/chunk_minima.h"
#include "gpu/kernel/histogram.h"
#elif IMPEL_HAS_CUDA || IMPEL_HAS_HIP
IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class... Args>
void run_chunk_minima(context& /*call*/, const Args&... /*args*/) {
  refuse_kernel<Args...>();
}

template <class... Args>
void run_histogram(context& /*call*/, const Args&... /*args*/) {
  refuse_kernel<Args...>();
}

inline index_t cheap_sort_length(context& /*call*/) { return 0; }

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
#endif

#if IMPEL_HIP_KERNELS
#include "hip/rocprim/histogram.h"
#endif
