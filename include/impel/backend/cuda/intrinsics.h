// NVIDIA's device instructions and kernel launch, under the names that backend/gpu/ uses.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "runtime.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// For device code only: on AMD the host cannot know it.
inline constexpr int wave_size = 32;
using lane_mask = unsigned;
inline constexpr lane_mask all_lanes = ~0U;

/// Whether a block can count on those of lower index having started.
inline constexpr bool blocks_start_in_order = true;

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
inline constexpr bool has_async_copy = false;
#else
inline constexpr bool has_async_copy = true;
#endif

IMPEL_DEVICE IMPEL_INLINE void sync_wave() { __syncwarp(); }
IMPEL_DEVICE IMPEL_INLINE lane_mask ballot(bool vote) { return __ballot_sync(all_lanes, vote); }
IMPEL_DEVICE IMPEL_INLINE int count_lanes(lane_mask lanes) { return __popc(lanes); }

IMPEL_DEVICE IMPEL_INLINE int lowest_lane(lane_mask lanes) {
  return __ffs(static_cast<int>(lanes)) - 1;
}

IMPEL_DEVICE IMPEL_INLINE unsigned shuffle_word(unsigned word, int source_lane) {
  return __shfl_sync(all_lanes, word, source_lane);
}

/// Every loop that waits for another block calls this.
IMPEL_DEVICE IMPEL_INLINE void pause() { __nanosleep(20); }

/// Starts a copy of 16 aligned bytes into shared memory.
IMPEL_DEVICE IMPEL_INLINE void start_copy(void* shared, const void* global) {
  __pipeline_memcpy_async(shared, global, 16);
}

/// Waits for this thread's copies.
IMPEL_DEVICE IMPEL_INLINE void wait_for_copies() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
}

IMPEL_DEVICE IMPEL_INLINE unsigned char* dynamic_shared_memory() {
#if defined(IMPEL_EMULATED_CUDA)
  return static_cast<unsigned char*>(::emulator::dynamic_shared_memory());
#else
  extern __shared__ __align__(16) unsigned char impel_shared_memory[];
  return impel_shared_memory;
#endif
}

/// Returns this launch's own status, and leaves an earlier pending error alone.
template <class... Parameters>
status_t launch_entry(void (*entry)(Parameters...), unsigned blocks, unsigned threads,
                      std::size_t shared_bytes, stream_t stream, const Parameters&... arguments) {
  constexpr std::size_t without_asking = 48 * 1024;
  if (shared_bytes > without_asking) {
    // Always the device's limit, since another thread may be launching the same kernel.
    int device = 0;
    int limit = 0;
    status_t status = cudaGetDevice(&device);
    if (status == cudaSuccess) {
      status = cudaDeviceGetAttribute(&limit, shared_memory_attribute, device);
    }
    if (status == cudaSuccess) {
      status = cudaFuncSetAttribute(entry, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                    limit - reserved_shared_bytes);
    }
    if (status != cudaSuccess) return status;
  }
  cudaLaunchConfig_t config{};
  config.gridDim = dim3(blocks);
  config.blockDim = dim3(threads);
  config.dynamicSmemBytes = shared_bytes;
  config.stream = stream;
  return cudaLaunchKernelEx(&config, entry, arguments...);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
