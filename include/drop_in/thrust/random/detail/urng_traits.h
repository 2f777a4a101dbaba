// <thrust/random/detail/urng_traits.h>
#pragma once

#include "../../random.h"

THRUST_NAMESPACE_BEGIN
namespace random::detail {

/// The range of an engine, whether it has Thrust's constants or the standard's functions.
template <class Engine>
struct urng_traits {
  using range = thrust::detail::randomness::range_of<Engine>;
  using result_type = typename Engine::result_type;

  IMPEL_HOST_DEVICE static constexpr result_type(min)() { return range::least; }
  IMPEL_HOST_DEVICE static constexpr result_type(max)() { return range::least + range::span; }
};

}  // namespace random::detail
THRUST_NAMESPACE_END
