// The CUDA backend: Impel's own kernels for every primitive.
#pragma once

#include "gpu/primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace system::cuda {

/// The category of system_error for CUDA runtime failures; its codes are cudaError_t values.
inline const std::error_category& cuda_category() { return impel::detail::gpu::category(); }

}  // namespace system::cuda

namespace system {
using cuda::cuda_category;
}
using system::cuda_category;

namespace detail {
IMPEL_KERNELS_BEGIN

template <class Derived>
gpu::context context_of(system::cuda::execution_policy<Derived>& policy) {
  return gpu::context(detail::derived_cast(policy));
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
