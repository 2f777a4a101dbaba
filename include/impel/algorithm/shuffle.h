// Puts a range in a random order.
#pragma once

#include "../backend/shuffle.h"
#include "../dispatch/predicates.h"
#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN

/// Copies [first, last) in a random order, which 24 draws of `engine` decide. It is the same on
/// every backend.
/// \pre The ranges have random access, and do not overlap.
/// \waits Not under a `nosync` policy.
/// \cost One indexed read for each element, and a few evaluations of a cipher.
/// \scratch A few bits for each element at most.
IMPEL_ALGORITHM_STRUCT(shuffle_copy, {role::start, role::end, role::output}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Engine>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Input first, Input last, Output result,
                                    Engine&& engine) {
    detail::require_random_access<Input>();
    detail::require_random_access<Output>();
    const index_t n = detail::length_of(first, last);
    const feistel_bijection bijection(static_cast<std::uint64_t>(n), engine);
    if (n <= 0) return;
    auto context = context_of(policy);
    run_shuffle_copy(context, detail::view_for(policy, first), n, detail::view_for(policy, result),
                     bijection);
    context.finish();
  }
};

/// Puts [first, last) in the order that shuffle_copy would write.
/// \pre The iterators have random access.
/// \scratch A copy of the range.
/// \like shuffle_copy
IMPEL_ALGORITHM_STRUCT(shuffle, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Engine>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last,
                                    Engine&& engine) {
    detail::require_random_access<Iterator>();
    const index_t n = detail::length_of(first, last);
    const feistel_bijection bijection(static_cast<std::uint64_t>(n), engine);
    if (n < 2) return;
    auto context = context_of(policy);
    detail::shuffle_by<value_t<Iterator>>(context, detail::view_for(policy, first), n, bijection);
  }
};

// The public forms of those two are written out, because the engine must advance and so goes by
// reference.
IMPEL_KERNELS_BEGIN

IMPEL_ANY_SIDE
template <class Derived, class Iterator, class Engine>
IMPEL_HOST_DEVICE void shuffle(const detail::execution_policy_base<Derived>& policy, Iterator first,
                               Iterator last, Engine&& engine) {
  detail::dispatch<detail::shuffle_algorithm>(detail::derived_cast(policy), first, last, engine);
}

// `End` makes this more general than std::shuffle, which then wins an unqualified call.
IMPEL_ANY_SIDE
template <class Iterator, class End, class Engine,
          std::enable_if_t<detail::is_iterator<Iterator>, int> = 0>
IMPEL_HOST_DEVICE void shuffle(Iterator first, End last, Engine&& engine) {
  detail::dispatch_without_policy<detail::shuffle_algorithm>(first, last, engine);
}

IMPEL_ANY_SIDE
template <class Derived, class Input, class Output, class Engine>
IMPEL_HOST_DEVICE void shuffle_copy(const detail::execution_policy_base<Derived>& policy,
                                    Input first, Input last, Output result, Engine&& engine) {
  detail::dispatch<detail::shuffle_copy_algorithm>(detail::derived_cast(policy), first, last,
                                                   result, engine);
}

IMPEL_ANY_SIDE
template <class Input, class Output, class Engine,
          std::enable_if_t<detail::is_iterator<Input>, int> = 0>
IMPEL_HOST_DEVICE void shuffle_copy(Input first, Input last, Output result, Engine&& engine) {
  detail::dispatch_without_policy<detail::shuffle_copy_algorithm>(first, last, result, engine);
}

IMPEL_KERNELS_END

IMPEL_NAMESPACE_END
