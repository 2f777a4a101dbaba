// Drops the elements that equal a value or satisfy a predicate, keeping the others' order.
#pragma once

#include "copy.h"

IMPEL_NAMESPACE_BEGIN

/// Moves the elements that fail `pred` to the front, in order.
/// \pre The elements can be moved. Those past the new end are left valid, with any value.
/// \return The new end.
/// \like copy_if
IMPEL_ALGORITHM(remove_if, {role::start, role::end, role::beside}, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Predicate>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Predicate pred) {
    return detail::select_in_place(policy, first, last, detail::keep_where<false>(policy, pred));
  }

  /// The same for the elements whose counterparts in `stencil` fail `pred`.
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Stencil, class Predicate>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Stencil stencil, Predicate pred) {
    return detail::select_in_place(
        policy, first, last,
        detail::keep_where<false>(policy, pred, detail::view_for(policy, stencil)));
  }
};

/// Copies, in order, the elements that fail `pred`.
/// \like copy_if
IMPEL_ALGORITHM(remove_copy_if, {role::start, role::end, role::beside, role::kept},
                {role::start, role::end, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class Predicate>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      Predicate pred) {
    return call<copy_if_algorithm, Policy>::run(policy, first, last, result,
                                                detail::answers_for<false>(policy, pred));
  }

  /// The same for the elements whose counterparts in `stencil` fail `pred`.
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Stencil, class Output, class Predicate>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Stencil stencil,
                                      Output result, Predicate pred) {
    return call<copy_if_algorithm, Policy>::run(policy, first, last, stencil, result,
                                                detail::answers_for<false>(policy, pred));
  }
};

/// Moves the elements that differ from `value` to the front, in order.
/// \like remove_if
IMPEL_ALGORITHM(remove, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class T>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        const T& value) {
    return call<remove_if_algorithm, Policy>::run(policy, first, last,
                                                  equals<value_t<Iterator>, T>{value});
  }
};

/// Copies, in order, the elements that differ from `value`.
/// \like copy_if
IMPEL_ALGORITHM(remove_copy, {role::start, role::end, role::kept}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Input, class Output, class T>
  static IMPEL_HOST_DEVICE Output run(Policy& policy, Input first, Input last, Output result,
                                      const T& value) {
    return call<remove_copy_if_algorithm, Policy>::run(policy, first, last, result,
                                                       equals<value_t<Input>, T>{value});
  }
};

IMPEL_NAMESPACE_END
