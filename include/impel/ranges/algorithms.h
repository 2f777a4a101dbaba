// Every algorithm over whole ranges.
#pragma once

#include "fusion.h"

// Each form takes what the form on iterators does, with a range for each `first, last` or lone
// start, and throws std::invalid_argument if their lengths do not fit.
//
// A policy is required, since lookup finds these for any of Impel's vectors, and they must leave
// alone a program's own `sort(vector)`. It is taken by its base, so these never beat a program's
// `sort(policy, vector)` either. Naming the first range makes them beat the forms on iterators.
#define IMPEL_RANGE_FORM(algorithm)                                                                \
  IMPEL_KERNELS_BEGIN                                                                              \
  template <class Derived, class Range, class... Args,                                             \
            detail::ranges::if_range_call<detail::algorithm##_algorithm, Range, Args...> = 0>      \
  auto algorithm(const detail::execution_policy_base<Derived>& policy, Range&& range,              \
                 Args&&... args) {                                                                 \
    const auto call = [](auto&&... parts) {                                                        \
      return impel::algorithm(static_cast<decltype(parts)>(parts)...);                             \
    };                                                                                             \
    return detail::ranges::call_on_ranges<detail::algorithm##_algorithm, detail::ranges::waiting>( \
        call, detail::derived_cast(policy), static_cast<Range&&>(range),                           \
        static_cast<Args&&>(args)...);                                                             \
  }                                                                                                \
  IMPEL_KERNELS_END

#define IMPEL_ROW(algorithm) IMPEL_NAMESPACE_BEGIN IMPEL_RANGE_FORM(algorithm) IMPEL_NAMESPACE_END
#define IMPEL_QUALIFIED_ROW(algorithm) \
  IMPEL_NAMESPACE_BEGIN                \
  IMPEL_QUALIFIED_BEGIN                \
  IMPEL_RANGE_FORM(algorithm)          \
  IMPEL_QUALIFIED_END                  \
  IMPEL_NAMESPACE_END
#include "../dispatch/algorithms.h"
#undef IMPEL_RANGE_FORM
