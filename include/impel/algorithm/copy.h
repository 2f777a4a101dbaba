// Copies ranges, within a system or between two, whole or in part, or into raw memory.
#pragma once

#include "../backend/common/copy_across.h"
#include "../dispatch/predicates.h"
#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

/// Whether a copy is more than an element-wise loop on one system.
template <class Policy, class Input, class Output>
IMPEL_HOST_DEVICE constexpr bool may_cross() {
  if constexpr (!context_for<Policy>::shares_callers_memory) {
    return detail::locate<Policy, Input>() != location::device ||
           detail::locate<Policy, Output>() != location::device ||
           is_byte_copy<view_for_t<Policy, Input>, view_for_t<Policy, Output>>;
  } else {
    return false;
  }
}

/// Copies `n` elements, into raw memory if `Raw`, and returns the end of the output.
IMPEL_ANY_SIDE
template <bool Raw, class Policy, class Input, class Size, class Output>
IMPEL_HOST_DEVICE Output copy_range(Policy& policy, Input first, Size n, Output result) {
  if (detail::bound_of(n) <= 0) return result;
  if constexpr (is_open<Input> || is_open<Output>) {
    policy.template copy_open<Raw>(first, n, result);
  } else if constexpr (detail::may_cross<Policy, Input, Output>()) {
    constexpr location from = detail::locate<Policy, Input>();
    auto context = context_of(policy);
    detail::copy_across<Raw, from, locate<Policy, Output>()>(
        context, detail::to_view<reader_at<from>>(first), n, result);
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

/// Copies [first, last) to `result`. Either range may be on the host while the other is on a GPU.
/// \pre The ranges do not overlap.
/// \return The end of the output.
/// \waits Not under a `nosync` policy, unless a range on the host is pageable or not contiguous, or
/// its elements are converted.
/// \cost One read and one write of each element.
/// \scratch None within one system. Between two, a buffer for each range that is converted or not
/// contiguous.
IMPEL_ALGORITHM(copy, {role::start, role::end, role::output}) {
  static constexpr bool crosses_systems = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result) {
    return detail::copy_until<false>(policy, first, last, result);
  }
};

/// Copies `n` elements, as copy does.
/// \like copy
IMPEL_ALGORITHM(copy_n, {role::start, role::size, role::output}) {
  static constexpr bool crosses_systems = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Size, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Size n, Output result) {
    return detail::copy_range<false>(policy, first, detail::length_of(n), result);
  }
};

/// Copies, in order, the elements that satisfy `pred`.
/// \pre The output has room for them, and does not overlap the inputs.
/// \return The end of the output.
/// \waits Always, for the output's length.
/// \cost One pass.
/// \scratch A few bits for each element at most.
IMPEL_ALGORITHM(copy_if, {role::start, role::end, role::beside, role::kept},
                {role::start, role::end, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Predicate>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Predicate pred) {
    const auto in = detail::input_for(policy, first, last);
    return detail::advanced(result, detail::call_select(policy, in.view, in.size,
                                                        detail::keep_where<true>(policy, pred),
                                                        detail::view_for(policy, result)));
  }

  /// The same for the elements whose counterparts in `stencil` satisfy `pred`.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Stencil, class Output, class Predicate>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Stencil stencil,
                                      Output result, Predicate pred) {
    const auto in = detail::input_for(policy, first, last);
    const auto keep = detail::keep_where<true>(policy, pred, detail::view_for(policy, stencil));
    return detail::advanced(result, detail::call_select(policy, in.view, in.size, keep,
                                                        detail::view_for(policy, result)));
  }
};

/// Constructs the elements at `result` from [first, last). Either range may be on the host while
/// the other is on a GPU.
/// \pre The output is raw memory.
/// \like copy
IMPEL_ALGORITHM(uninitialized_copy, {role::start, role::end, role::output}) {
  static constexpr bool crosses_systems = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result) {
    return detail::copy_until<true>(policy, first, last, result);
  }
};

/// Constructs `n` elements, as uninitialized_copy does.
/// \like uninitialized_copy
IMPEL_ALGORITHM(uninitialized_copy_n, {role::start, role::size, role::output}) {
  static constexpr bool crosses_systems = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Size, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Size n, Output result) {
    return detail::copy_range<true>(policy, first, detail::length_of(n), result);
  }
};

IMPEL_NAMESPACE_END
