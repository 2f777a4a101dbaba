// The asynchronous form of every algorithm.
//
// async::name takes what the blocking form takes, and returns a future of its result, or an event.
// Its policy may also be what `after` returns, and its arguments futures or `at_most` lengths.
#pragma once

#include "detail/call.h"

IMPEL_NAMESPACE_BEGIN

IMPEL_ALGORITHM_STRUCT(distance_between, {role::start, role::end}) {
  template <class Policy, class Iterator>
  using result = returned<Policy, difference_t<Iterator>>;

  template <class Policy, class Iterator>
  static result<Policy, Iterator> run(Policy& /*policy*/, Iterator first, Iterator last) {
    if constexpr (is_pending<count_for<Policy>>) {
      return pending_count<Policy>(detail::length_of(first, last))
          .template as_value<difference_t<Iterator>>();
    } else {
      return impel::distance(first, last);
    }
  }
};

namespace async {
IMPEL_KERNELS_BEGIN
/// `distance(policy, first, last)` is a future of the length of [first, last), where either may be
/// a future.
inline constexpr detail::async_form<detail::distance_between_algorithm> distance{};
IMPEL_KERNELS_END
}  // namespace async

IMPEL_NAMESPACE_END

#define IMPEL_ASYNC_FORM(name, algorithm)                        \
  IMPEL_NAMESPACE_BEGIN                                          \
  namespace async {                                              \
  IMPEL_KERNELS_BEGIN                                            \
  inline constexpr detail::async_form<detail::algorithm> name{}; \
  IMPEL_KERNELS_END                                              \
  }                                                              \
  IMPEL_NAMESPACE_END

#define IMPEL_ROW(algorithm) IMPEL_ASYNC_FORM(algorithm, algorithm##_algorithm)
#define IMPEL_QUALIFIED_ROW IMPEL_ROW
#include "../dispatch/algorithms.h"
#undef IMPEL_ASYNC_FORM
