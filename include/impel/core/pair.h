// A pair for the host and for kernels.
#pragma once

#include "tuple_like.h"

#if !IMPEL_CUDA_STD_VOCABULARY
#include "own_pair.h"
#endif

IMPEL_NAMESPACE_BEGIN

#if IMPEL_CUDA_STD_VOCABULARY
using ::cuda::std::make_pair;
using ::cuda::std::pair;
#endif

/// Takes lvalues when the types are spelled out, as in `make_pair<int, int>(i, j)`.
template <class First, class Second>
IMPEL_HOST_DEVICE constexpr pair<First, Second> make_pair(
    const typename detail::type_box<First>::type& first,
    const typename detail::type_box<Second>::type& second) {
  return {first, second};
}

IMPEL_NAMESPACE_END
