// The HIP backend: rocPRIM where it keeps Impel's promises, and Impel's own kernels elsewhere.
#pragma once

// Below -O3, Clang warns of each loop that it was asked to unroll and did not.
#if defined(__HIP__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpass-failed"
#endif
#include "gpu/primitives.h"
#if defined(__HIP__)
#pragma clang diagnostic pop
#endif

#if IMPEL_USES_ROCPRIM
#include "rocprim/merge.h"
#include "rocprim/scan.h"
#include "rocprim/select.h"
#include "rocprim/sort.h"
#endif

IMPEL_NAMESPACE_BEGIN
namespace system::hip {

/// The category of system_error for HIP runtime failures; its codes are hipError_t values.
inline const std::error_category& hip_category() { return impel::detail::gpu::category(); }

}  // namespace system::hip

namespace system {
using hip::hip_category;
}
using system::hip_category;

namespace detail {
IMPEL_KERNELS_BEGIN

#if IMPEL_USES_ROCPRIM
using hip_context = amd::context;
#else
using hip_context = gpu::context;
#endif

template <class Derived>
hip_context context_of(system::hip::execution_policy<Derived>& policy) {
  return hip_context(detail::derived_cast(policy));
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
