// For the CUB of CCCL 3.0 and before: how its merging and sorting kernels read their inputs.
#pragma once

#include "../../../../detail/common.h"

#if defined(__CUDACC__)
#include <cub/iterator/cache_modified_input_iterator.cuh>

THRUST_NAMESPACE_BEGIN
namespace cuda_cub::core::detail {

template <class Plan, class Iterator, bool = is_contiguous_iterator_v<Iterator>>
struct LoadIterator {
  using type = Iterator;
};

template <class Plan, class Iterator>
struct LoadIterator<Plan, Iterator, true> {
  using type =
      CUB_NS_QUALIFIER::CacheModifiedInputIterator<Plan::LOAD_MODIFIER, iterator_value_t<Iterator>,
                                                   iterator_difference_t<Iterator>>;
};

template <class Plan, class Iterator>
IMPEL_HOST_DEVICE auto make_load_iterator(const Plan& /*plan*/, Iterator iterator) {
  return
      typename LoadIterator<Plan, Iterator>::type(impel::try_unwrap_contiguous_iterator(iterator));
}

}  // namespace cuda_cub::core::detail

// Where CUDA 12 looks.
namespace cuda_cub::core {
using detail::LoadIterator;
using detail::make_load_iterator;
}  // namespace cuda_cub::core
THRUST_NAMESPACE_END
#endif
