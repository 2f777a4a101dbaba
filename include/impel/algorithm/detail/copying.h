// Copies a range, where either end may be out of the policy's reach.
#pragma once

#include "../../backend/common/transfer.h"
#include "elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

/// Whether a copy is more than an element-wise loop on one system.
template <class Policy, class Input, class Output>
IMPEL_HOST_DEVICE constexpr bool needs_transfer() {
  if constexpr (!context_for<Policy>::shares_callers_memory) {
    return locate<Policy, Input>() != location::device ||
           locate<Policy, Output>() != location::device ||
           is_byte_copy<view_for_t<Policy, Input>, view_for_t<Policy, Output>>;
  } else {
    return false;
  }
}

/// Copies `n` elements, into raw memory if `Raw`, and returns the end of the output.
IMPEL_ANY_SIDE
template <bool Raw, class Policy, class Input, class Size, class Output>
IMPEL_HOST_DEVICE Output copy_range(Policy& policy, Input first, Size n, Output result) {
  if (bound_of(n) <= 0) return result;
  if constexpr (is_open<Input> || is_open<Output>) {
    policy.template copy_open<Raw>(first, n, result);
  } else if constexpr (needs_transfer<Policy, Input, Output>()) {
    constexpr location from = locate<Policy, Input>();
    constexpr side reader = from == location::host ? side::host : side::device;
    auto context = context_of(policy);
    detail::transfer<Raw, from, locate<Policy, Output>()>(context, detail::to_view<reader>(first),
                                                          n, result);
  } else {
    detail::put_n<Raw, value_t<Input>>(policy, detail::view_for(policy, first), n,
                                       detail::view_for(policy, result));
  }
  return detail::advanced(result, n);
}

IMPEL_ANY_SIDE
template <bool Raw, class Policy, class Input, class Output>
IMPEL_HOST_DEVICE Output copy_until(Policy& policy, Input first, Input last, Output result) {
  constexpr bool is_direct = context_for<Policy>::shares_callers_memory;
  if constexpr (is_direct && !Raw &&
                (is_single_pass<Input> || !has_traversal<Output, bidirectional_traversal_tag>)) {
    for (; first != last; void(++first), ++result) *result = *first;
    return result;
  } else if constexpr (is_single_pass<Input>) {
    const buffered_input<value_t<Input>> in(first, last);
    result = detail::copy_range<Raw>(policy, in.view, in.size, result);
    if constexpr (!is_direct) {
      if (in.size > 0) context_of(policy).wait();
    }
    return result;
  } else {
    return detail::copy_range<Raw>(policy, first, detail::length_of(first, last), result);
  }
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
