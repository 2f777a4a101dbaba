// run_exact_sum on every backend of this build. It stays out of their own headers, since few
// programs use it.
#pragma once

#include "enabled.h"
#include "threads/exact_sum.h"

#if IMPEL_GPU_KERNELS
#include "gpu/kernel/exact_sum.h"
#elif IMPEL_HAS_CUDA || IMPEL_HAS_HIP
IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class... Args>
void run_exact_sum(context& /*call*/, const Args&... /*args*/) {
  refuse_kernel<Args...>();
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
#endif
