// For the toolkit's CUB, whose agents get these headers by way of this one.
#pragma once

#include "load_iterator.h"

#if defined(__CUDACC__)
#include <cub/block/block_load.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/block/block_store.cuh>
#include <cub/iterator/cache_modified_input_iterator.cuh>
#include <cub/util_device.cuh>
#if __has_include(<cub/util_temporary_storage.cuh>)
#include <cub/util_temporary_storage.cuh>
#endif

THRUST_NAMESPACE_BEGIN
namespace cuda_cub::core::detail {

/// Room for `N` elements, none of them constructed.
template <class T, std::size_t N, std::size_t Alignment = alignof(T)>
struct uninitialized_array {
  using value_type = T;
  alignas(Alignment) unsigned char bytes[N * sizeof(T)];

  IMPEL_HOST_DEVICE static constexpr std::size_t size() { return N; }
  IMPEL_HOST_DEVICE T* data() { return reinterpret_cast<T*>(bytes); }
  IMPEL_HOST_DEVICE const T* data() const { return reinterpret_cast<const T*>(bytes); }
  IMPEL_HOST_DEVICE T& operator[](std::size_t i) { return data()[i]; }
  IMPEL_HOST_DEVICE const T& operator[](std::size_t i) const { return data()[i]; }
};

}  // namespace cuda_cub::core::detail
THRUST_NAMESPACE_END
#endif
