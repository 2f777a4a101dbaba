// The CUDA runtime, under the names that backend/gpu/ uses.
#pragma once

#include <cuda_runtime.h>

#include "../../core/traits.h"

// A runtime name that CUDA and HIP spell alike after their prefix.
#define IMPEL_GPU(name) cuda##name

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {

using status_t = cudaError_t;
using stream_t = cudaStream_t;

inline constexpr const char* runtime_name = "cuda";
inline constexpr status_t out_of_memory = cudaErrorMemoryAllocation;
inline constexpr auto multiprocessors_attribute = cudaDevAttrMultiProcessorCount;
inline constexpr auto shared_memory_attribute = cudaDevAttrMaxSharedMemoryPerBlockOptin;

/// Shared memory that tiles leave to the static arrays of users' functors.
inline constexpr int reserved_shared_bytes = 1024;

/// Page-locked host memory that every device can write.
inline status_t pinned_malloc(void** memory, std::size_t bytes) {
  return cudaHostAlloc(memory, bytes, cudaHostAllocPortable | cudaHostAllocMapped);
}

inline status_t pinned_free(void* memory) { return cudaFreeHost(memory); }

inline bool is_known_to_runtime(const void* address) {
  cudaPointerAttributes attributes{};
  return cudaPointerGetAttributes(&attributes, address) == cudaSuccess &&
         attributes.type != cudaMemoryTypeUnregistered;
}

/// Notices a device reset, which takes all that was allocated before it.
class reset_detector {
 public:
  /// Whether the current device was reset since the last call, or this is the first call.
  status_t check(bool& was_reset) {
    was_reset = false;
    if (witness_) {
      // A reset frees the witness. Its address may be reused, but not with the same contents.
      cudaPointerAttributes attributes{};
      const status_t status = cudaPointerGetAttributes(&attributes, witness_);
      if (status != cudaSuccess) return status;
      if (attributes.type == cudaMemoryTypeHost && *witness_ == this) return cudaSuccess;
      witness_ = nullptr;
    }
    void* memory = nullptr;
    const status_t status = pinned_malloc(&memory, sizeof *witness_);
    if (status != cudaSuccess) return status;
    witness_ = ::new (memory) const void*(this);
    was_reset = true;
    return cudaSuccess;
  }

 private:
  const void** witness_ = nullptr;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
