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
    // Stream ids are never reused, and a reset makes a new default stream.
    unsigned long long id = 0;
    const status_t status = cudaStreamGetId(cudaStreamLegacy, &id);
    was_reset = status == cudaSuccess && id != default_stream_id_;
    if (was_reset) default_stream_id_ = id;
    return status;
  }

 private:
  unsigned long long default_stream_id_ = ~0ULL;
};

}  // namespace detail::gpu
IMPEL_NAMESPACE_END
