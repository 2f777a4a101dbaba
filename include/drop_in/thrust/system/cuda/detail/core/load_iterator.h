// For the toolkit's CUB: how its merging kernels read their inputs.
#pragma once

#include "../../../../detail/common.h"

THRUST_NAMESPACE_BEGIN
namespace cuda_cub::core::detail {

template <class Plan, class Iterator>
struct LoadIterator {
  using type = try_unwrap_contiguous_iterator_t<Iterator>;
};

template <class Plan, class Iterator>
IMPEL_HOST_DEVICE auto make_load_iterator(const Plan& /*plan*/, Iterator iterator) {
  return thrust::try_unwrap_contiguous_iterator(iterator);
}

}  // namespace cuda_cub::core::detail

// Where CUDA 12 looks.
namespace cuda_cub::core {
using detail::LoadIterator;
using detail::make_load_iterator;
}  // namespace cuda_cub::core
THRUST_NAMESPACE_END
