// Gathers and scatters: copies of which one end is a permuted view.
#pragma once

#include "elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class View>
inline constexpr bool is_permuted = false;
template <class Elements, class Positions>
inline constexpr bool is_permuted<permuted<Elements, Positions>> = true;

template <class In, class Out>
struct assign_at {
  In in;
  Out out;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t i) const { detail::assign(out[i], in[i]); }
};

/// `in[i]` is evaluated only where the flag is set.
template <class In, class Out, class Flags>
struct assign_where {
  assign_at<In, Out> assign;
  Flags flags;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE void operator()(index_t i) const {
    if (flags[i]) assign(i);
  }
};

IMPEL_KERNELS_BEGIN

/// `out[i] = in[i]` where `flags[i]` is set, or everywhere if `flags` is no_view.
IMPEL_ANY_SIDE
template <class Context, class In, class Out, class Flags>
IMPEL_HOST_DEVICE void copy_where(Context& c, In in, length n, Out out,
                                  [[maybe_unused]] Flags flags) {
  if constexpr (is_view<Flags>) {
    run_bulk(c, indices{}, n, assign_where<In, Out, Flags>{{in, out}, flags});
  } else {
    run_copy(c, in, n, out);
  }
}

/// copy_where, as the last step of a call. A backend may read positions and flags more than once,
/// to find a quicker order for the accesses, and may wait if the call is to wait anyway.
IMPEL_ANY_SIDE
template <class Context, class In, class Out, class Flags, class... Generic>
IMPEL_HOST_DEVICE void run_permuted_copy(Context& c, In in, length n, Out out, Flags flags,
                                         Generic... /*yields*/) {
  detail::copy_where(c, in, n, out, flags);
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
