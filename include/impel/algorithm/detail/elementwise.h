// The loops of element-wise algorithms, which follow a user's overload of for_each.
#pragma once

#include "../../backend/common/construction.h"
#include "../../backend/common/permuted_copy.h"
#include "../../iterator/counting_iterator.h"
#include "../for_each.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Policy, class Function>
inline constexpr bool follows_for_each =
    is_overloaded<for_each_algorithm, Policy, counting_iterator<index_t>,
                  counting_iterator<index_t>, Function>;

IMPEL_KERNELS_BEGIN

/// `function(i)` for each `i` below `n`.
IMPEL_ANY_SIDE
template <class Policy, class Function>
IMPEL_HOST_DEVICE void for_each_index(Policy& policy, length n, Function function) {
  if constexpr (follows_for_each<Policy, Function>) {
    using position = counting_iterator<when_used_t<index_t, Policy>>;
    const position last(overloads<Policy>::length_on_host(policy, n));
    call<for_each_algorithm, Policy>::run(policy, position(0), last, function);
  } else {
    detail::call_bulk(policy, indices{}, n, static_cast<Function&&>(function));
  }
}

IMPEL_ANY_SIDE
template <class Policy, class In, class Out, class Flags>
IMPEL_HOST_DEVICE void call_permuted_copy(Policy& policy, In in, length n, Out out, Flags flags) {
  if (n.bound <= 0) return;
  auto context = context_of(policy);
  run_permuted_copy(context, in, n, out, flags);
  context.finish();
}

/// `out[i] = in[i]`.
IMPEL_ANY_SIDE
template <class Policy, class In, class Out>
IMPEL_HOST_DEVICE void assign_n(Policy& policy, In in, length n, Out out) {
  if constexpr (follows_for_each<Policy, assign_at<In, Out>>) {
    detail::for_each_index(policy, n, assign_at<In, Out>{in, out});
  } else if constexpr (is_permuted<In> || is_permuted<Out>) {
    detail::call_permuted_copy(policy, in, n, out, no_view{});
  } else {
    detail::call_copy(policy, in, n, out);
  }
}

/// assign_n from elements of type `Value`, which constructs if `out` is `Raw` memory.
IMPEL_ANY_SIDE
template <bool Raw, class Value, class Policy, class In, class Out>
IMPEL_HOST_DEVICE void put_n(Policy& policy, In in, length n, Out out) {
  using places = decltype(detail::output_view<Raw, Value>(out));
  if constexpr (Raw && !follows_for_each<Policy, assign_at<In, places>>) {
    if (n.bound <= 0) return;
    auto context = context_of(policy);
    detail::construct_copies<Value>(context, in, n, out);
    context.finish();
  } else {
    detail::assign_n(policy, in, n, detail::output_view<Raw, Value>(out));
  }
}

/// Assigns `in` to the range at `result`, and returns that range's end.
IMPEL_ANY_SIDE
template <class Policy, class In, class Size, class Output>
IMPEL_HOST_DEVICE Output write_n(Policy& policy, In in, Size n, Output result) {
  detail::assign_n(policy, in, n, detail::view_for(policy, result));
  return detail::advanced(result, n);
}

/// assign_n, only where `pred(stencil[i])` holds.
IMPEL_ANY_SIDE
template <class Policy, class In, class Out, class Stencil, class Predicate>
IMPEL_HOST_DEVICE void assign_n_if(Policy& policy, In in, length n, Out out, Stencil stencil,
                                   Predicate pred) {
  auto flags = detail::map_view(detail::functor_for(policy, pred), stencil);
  using step = assign_where<In, Out, decltype(flags)>;
  if constexpr ((is_permuted<In> || is_permuted<Out>)&&!follows_for_each<Policy, step>) {
    detail::call_permuted_copy(policy, in, n, out, flags);
  } else {
    detail::for_each_index(policy, n, step{{in, out}, flags});
  }
}

IMPEL_ANY_SIDE
template <class Policy, class In, class Size, class Output, class Stencil, class Predicate>
IMPEL_HOST_DEVICE Output write_n_if(Policy& policy, In in, Size n, Output result, Stencil stencil,
                                    Predicate pred) {
  detail::assign_n_if(policy, in, n, detail::view_for(policy, result), stencil, pred);
  return detail::advanced(result, n);
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
