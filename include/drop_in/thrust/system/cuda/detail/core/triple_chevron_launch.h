// For the toolkit's CUB: how it launches its kernels.
#pragma once

#include "../../../../detail/config.h"

#if defined(__CUDACC__)
// CUB counts on getting these by way of this header.
#include <cuda/std/iterator>
#include <cuda/std/tuple>
#if __has_include(<cuda/type_traits>)
#include <cuda/type_traits>
#endif
#if __has_include(<cuda/cmath>)
#include <cuda/cmath>
#endif
#if __has_include(<cuda/iterator>)
#include <cuda/iterator>
#endif
#if __has_include(<cuda/std/__cccl/cuda_capabilities.h>)
#include <cuda/std/__cccl/cuda_capabilities.h>
#endif

THRUST_NAMESPACE_BEGIN
namespace cuda_cub::detail {

struct triple_chevron {
  dim3 grid;
  dim3 block;
  std::size_t shared_mem;
  cudaStream_t stream;

  /// A dependent launch may overlap the kernel before it; one in plain stream order is as right.
  IMPEL_HOST_DEVICE triple_chevron(dim3 blocks, dim3 threads, std::size_t shared_bytes = 0,
                                   cudaStream_t on = nullptr, bool /*dependent*/ = false)
      : grid(blocks), block(threads), shared_mem(shared_bytes), stream(on) {}

  template <class Kernel, class... Args>
  IMPEL_HOST_DEVICE cudaError_t doit([[maybe_unused]] Kernel kernel,
                                     [[maybe_unused]] const Args&... args) const {
#if !IMPEL_DEVICE_PASS || defined(__CUDACC_RDC__)
    kernel<<<grid, block, shared_mem, stream>>>(args...);
    return cudaPeekAtLastError();
#else
    return cudaErrorNotSupported;
#endif
  }
};

}  // namespace cuda_cub::detail

// Where CUDA 12 looks.
namespace cuda_cub::launcher {
using detail::triple_chevron;
}  // namespace cuda_cub::launcher
THRUST_NAMESPACE_END
#endif
