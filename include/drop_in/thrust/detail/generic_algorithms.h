// `system::detail::generic::name(policy, ...)` runs the library's own algorithm, which is how a
// program's overload passes a call on.
#pragma once

#include "common.h"

#include "../../../impel/dispatch/algorithms.h"

THRUST_NAMESPACE_BEGIN
namespace detail {

template <class Algorithm>
struct never_overloaded : Algorithm {
  template <class...>
  using users_call = not_customised;
};

}  // namespace detail
THRUST_NAMESPACE_END

#define IMPEL_ROW(algorithm)                                                                  \
  IMPEL_NAMESPACE_BEGIN                                                                       \
  namespace system::detail::generic {                                                         \
  IMPEL_KERNELS_BEGIN                                                                         \
  IMPEL_ANY_SIDE                                                                              \
  template <class Derived, class... Args>                                                     \
  IMPEL_HOST_DEVICE auto algorithm(thrust::execution_policy<Derived>& policy, Args... args) { \
    return thrust::detail::dispatch<never_overloaded<algorithm##_algorithm>>(                 \
        thrust::detail::derived_cast(policy), args...);                                       \
  }                                                                                           \
  IMPEL_KERNELS_END                                                                           \
  }                                                                                           \
  IMPEL_NAMESPACE_END
#include "../../../impel/dispatch/algorithms.h"
