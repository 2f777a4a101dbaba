// Copies ranges, within a system or between two, whole or in part, or into raw memory.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/copying.h"

IMPEL_NAMESPACE_BEGIN

/// Copies [first, last) to `result`, and returns the end of the output. Either range may be on
/// the host while the other is on a GPU.
IMPEL_ALGORITHM(copy, {role::start, role::end, role::output}) {
  static constexpr bool crosses_systems = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result) {
    return detail::copy_until<false>(policy, first, last, result);
  }
};

/// The same for `n` elements.
IMPEL_ALGORITHM(copy_n, {role::start, role::size, role::output}) {
  static constexpr bool crosses_systems = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Size, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Size n, Output result) {
    return detail::copy_range<false>(policy, first, detail::length_of(n), result);
  }
};

/// Copies, in order, the elements that satisfy `pred`. Returns the end of the output.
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

/// Constructs the elements at `result` from [first, last), and returns the end of the output.
/// Either range may be on the host while the other is on a GPU.
IMPEL_ALGORITHM(uninitialized_copy, {role::start, role::end, role::output}) {
  static constexpr bool crosses_systems = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result) {
    return detail::copy_until<true>(policy, first, last, result);
  }
};

/// The same for `n` elements.
IMPEL_ALGORITHM(uninitialized_copy_n, {role::start, role::size, role::output}) {
  static constexpr bool crosses_systems = true;

  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Size, class Output>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Size n, Output result) {
    return detail::copy_range<true>(policy, first, detail::length_of(n), result);
  }
};

IMPEL_NAMESPACE_END
