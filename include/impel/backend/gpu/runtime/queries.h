// Questions to the GPU runtime that must be safe to ask on a machine with no GPU.
#pragma once

#include "check.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

/// Why no GPU can be used, in the runtime's words, or null if one can.
inline const char* reason_for_absence() {
  int count = 0;
  const status_t status = IMPEL_GPU(GetDeviceCount)(&count);
  discard(status);
  if (status == IMPEL_GPU(Success) && count > 0) return nullptr;
  return IMPEL_GPU(GetErrorString)(status == IMPEL_GPU(Success) ? IMPEL_GPU(ErrorNoDevice)
                                                                : status);
}

/// Whether `address` is in memory that the host cannot touch.
inline bool is_beyond_host(const void* address) {
#if IMPEL_HAS_HIP
  hipPointerAttribute_t found{};
  const status_t status = hipPointerGetAttributes(&found, address);
  const bool is_beyond = found.devicePointer && !found.hostPointer && found.isManaged == 0;
#else
  cudaPointerAttributes found{};
  const status_t status = cudaPointerGetAttributes(&found, address);
  const bool is_beyond = found.type == cudaMemoryTypeDevice;
#endif
  discard(status);
  return status == IMPEL_GPU(Success) && is_beyond;
}

/// Whether `address` is in memory that kernels cannot touch. It is false when the runtime is
/// unusable, which the call itself then reports.
inline bool is_beyond_gpu(const void* address) {
#if IMPEL_HAS_HIP
  bool is_known = false;
  const status_t status = look_up_address(address, is_known);
  discard(status);
  return status == hipSuccess && !is_known && !reason_for_absence();
#else
  cudaPointerAttributes found{};
  const status_t status = cudaPointerGetAttributes(&found, address);
  discard(status);
  // Where the GPU shares the host's page tables, pageable memory has a device address.
  return status == cudaSuccess && found.type == cudaMemoryTypeUnregistered && !found.devicePointer;
#endif
}

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
