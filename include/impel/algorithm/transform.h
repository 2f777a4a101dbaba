// Writes a function of each element, or of each pair of elements.
#pragma once

#include "detail/elementwise.h"

IMPEL_NAMESPACE_BEGIN

/// Writes `op(x)` for each `x` of [first, last).
/// \pre The output is an input itself, or overlaps none.
/// \return The end of the output.
/// \waits Not under a `nosync` policy.
/// \cost One pass, with one call for each element.
/// \scratch None.
IMPEL_ALGORITHM(transform, {role::start, role::end, role::beside, role::in_place},
                {role::start, role::end, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Operator>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Operator op) {
    const auto in = detail::input_for(policy, first, last);
    return detail::write_n(policy, detail::map_view(detail::functor_for(policy, op), in.view),
                           in.size, result);
  }

  /// Writes `op(x, y)` for the elements of two ranges.
  IMPEL_ANY_SIDE
  template <class Policy, class Input1, class Input2, class Output, class Operator>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input1 first1, Input1 last1, Input2 first2,
                                      Output result, Operator op) {
    const auto in = detail::input_for(policy, first1, last1);
    return detail::write_n(policy,
                           detail::map_view(detail::functor_for(policy, op), in.view,
                                            detail::view_for(policy, first2)),
                           in.size, result);
  }
};

/// Writes `op(x)` where `pred(x)` holds, and leaves the rest of the output as it is.
/// \like transform
IMPEL_ALGORITHM(transform_if, {role::start, role::end, role::beside, role::beside, role::in_place},
                {role::start, role::end, role::beside, role::in_place},
                {role::start, role::end, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Operator, class Predicate>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Operator op, Predicate pred) {
    const auto in = detail::input_for(policy, first, last);
    return detail::write_n_if(policy, detail::map_view(detail::functor_for(policy, op), in.view),
                              in.size, result, in.view, pred);
  }

  /// The same where the counterpart in `stencil` satisfies `pred`.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Stencil, class Output, class Operator, class Predicate>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Stencil stencil,
                                      Output result, Operator op, Predicate pred) {
    const auto in = detail::input_for(policy, first, last);
    return detail::write_n_if(policy, detail::map_view(detail::functor_for(policy, op), in.view),
                              in.size, result, detail::view_for(policy, stencil), pred);
  }

  /// The same with `op(x, y)` over two ranges.
  IMPEL_ANY_SIDE
  template <class Policy, class Input1, class Input2, class Stencil, class Output, class Operator,
            class Predicate>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input1 first1, Input1 last1, Input2 first2,
                                      Stencil stencil, Output result, Operator op, Predicate pred) {
    const auto in = detail::input_for(policy, first1, last1);
    return detail::write_n_if(policy,
                              detail::map_view(detail::functor_for(policy, op), in.view,
                                               detail::view_for(policy, first2)),
                              in.size, result, detail::view_for(policy, stencil), pred);
  }
};

/// Each form of transform, with a length in place of `last`.
/// \like transform
IMPEL_ALGORITHM(transform_n, {role::start, role::size, role::beside, role::in_place},
                {role::start, role::size, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Size, class... Rest>
  static IMPEL_HOST_DEVICE auto run(Policy& policy, Input first, Size n, Rest... rest) {
    return call<transform_algorithm, Policy>::run(policy, first, detail::end_of(first, n), rest...);
  }
};

/// Each form of transform_if, with a length in place of `last`.
/// \like transform_if
IMPEL_ALGORITHM(transform_if_n,
                {role::start, role::size, role::beside, role::beside, role::in_place},
                {role::start, role::size, role::beside, role::in_place},
                {role::start, role::size, role::in_place}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Size, class... Rest>
  static IMPEL_HOST_DEVICE auto run(Policy& policy, Input first, Size n, Rest... rest) {
    return call<transform_if_algorithm, Policy>::run(policy, first, detail::end_of(first, n),
                                                     rest...);
  }
};

IMPEL_NAMESPACE_END
