// Fills raw memory so that an exception leaves no element behind.
#pragma once

#include "elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// An output view that constructs elements, and notes each that it has.
template <class Base>
struct noting_constructed {
  struct reference {
    raw_place<view_value_t<Base>> place;
    bool* is_made;

    template <class Value>
    void operator=(Value&& value) const {
      place = static_cast<Value&&>(value);
      *is_made = true;
    }
  };

  using value_type = view_value_t<Base>;
  constructing<Base> places;
  bool* is_made;

  reference operator[](index_t i) const { return {places[i], is_made + i}; }
  noting_constructed operator+(index_t i) const { return {places + i, is_made + i}; }
};

/// Whether an exception could leak what has been constructed in `Out`. Kernels throw none.
template <class Policy, class Out>
IMPEL_HOST_DEVICE constexpr bool may_leak() {
  if constexpr (IMPEL_DEVICE_PASS || is_gpu<Policy>) {
    return false;
  } else {
    return std::is_lvalue_reference_v<view_reference_t<Out>> &&
           !std::is_trivially_destructible_v<view_value_t<Out>>;
  }
}

/// Destroys the elements that are noted in `out`, unless `n` has been set to 0.
template <class Out>
struct undo_construction {
  noting_constructed<Out> out;
  index_t n;

  ~undo_construction() {
    for (index_t i = 0; i < n; ++i) {
      if (out.is_made[i]) detail::destroy(out[i].place.address);
    }
  }
};

IMPEL_KERNELS_BEGIN

/// Constructs `out[i]` from `in[i]` on a CPU: all of them, or none.
template <class Context, class In, class Out>
void construct_all_or_none(Context& context, In in, length n, Out out) {
  const scratch<bool, Context> is_made(context, n.bound);
  run_copy(context, repeated<bool>{false}, n.bound, is_made.data());
  undo_construction<Out> undo{{{out}, is_made.data()}, n.bound};
  run_copy(context, in, n, undo.out);
  undo.n = 0;
}

/// assign_n from elements of type `Value`, which constructs if `out` is `Raw` memory.
IMPEL_ANY_SIDE
template <bool Raw, class Value, class Policy, class In, class Out>
IMPEL_HOST_DEVICE void put_n(Policy& policy, In in, length n, Out out) {
  using places = decltype(detail::output_view<Raw, Value>(out));
  if constexpr (Raw && !follows_for_each<Policy, assign_at<In, places>>) {
    if constexpr (may_leak<Policy, Out>()) {
      if (n.bound <= 0) return;
      auto context = context_of(policy);
      detail::construct_all_or_none(context, in, n, out);
      context.finish();
    } else {
      detail::call_copy(policy, in, n, detail::output_view<Raw, Value>(out));
    }
  } else {
    detail::assign_n(policy, in, n, detail::output_view<Raw, Value>(out));
  }
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
