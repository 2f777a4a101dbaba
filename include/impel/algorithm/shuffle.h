// Puts a range in a random order.
#pragma once

#include "../dispatch/predicates.h"
#include "../iterator/random_bijection.h"
#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// An output view that takes positions: `view[i] = j` assigns `in[j]` to `out[i]`.
template <class In, class Out>
struct fetching {
  struct reference {
    In in;
    Out out;

    IMPEL_ANY_SIDE
    IMPEL_HOST_DEVICE void operator=(std::uint64_t position) const {
      detail::assign(out[0], in[static_cast<index_t>(position)]);
    }
  };
  using value_type = std::uint64_t;
  In in;
  Out out;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE reference operator[](index_t i) const { return {in, out + i}; }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE fetching operator+(index_t i) const { return {in, out + i}; }
};

struct permuting {
  feistel_bijection bijection;

  IMPEL_HOST_DEVICE std::uint64_t operator()(index_t i) const {
    return bijection(static_cast<std::uint64_t>(i));
  }
};

IMPEL_KERNELS_BEGIN

/// Permutes a power-of-two range of positions, and keeps those below `n`.
IMPEL_ANY_SIDE
template <class Context, class In, class Out>
IMPEL_HOST_DEVICE void permute(Context& context, In in, index_t n, Out out,
                               const feistel_bijection& bijection) {
  run_select(context, detail::map_view(permuting{bijection}, indices{}),
             static_cast<index_t>(bijection.size()), keep_if<is_before>{{n}},
             fetching<In, Out>{in, out}, no_view{}, drop_result{});
}

IMPEL_KERNELS_END
}  // namespace detail

/// Copies [first, last) in an order drawn from `engine`. An engine's state gives the same order
/// on every backend.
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
    detail::permute(context, detail::view_for(policy, first), n, detail::view_for(policy, result),
                    bijection);
    context.finish();
  }
};

/// The same in place.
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
    live_array<value_t<Iterator>, decltype(context)> copy(context, n);
    const auto items = detail::view_for(policy, first);
    // Permuting takes scratch, so it comes before any element has been moved from.
    detail::permute(context, detail::moving_view(items), n, copy.places(), bijection);
    run_copy(context, detail::moving_view(copy.adopt()), n, items);
    copy.clear();
    context.finish();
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
