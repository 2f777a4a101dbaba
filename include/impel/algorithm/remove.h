// Drops the elements that equal a value or satisfy a predicate, keeping the others' order.
#pragma once

#include "copy.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// Moves the elements that fail `pred` to the front, and returns their end.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Predicate>
IMPEL_HOST_DEVICE Iterator remove_if(Policy& policy, Iterator first, Iterator last,
                                     Predicate pred) {
  return detail::select_in_place(policy, first, last, detail::keep_where<false>(policy, pred));
}

/// The same for the elements whose counterparts in `stencil` fail `pred`.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Stencil, class Predicate>
IMPEL_HOST_DEVICE Iterator remove_if(Policy& policy, Iterator first, Iterator last, Stencil stencil,
                                     Predicate pred) {
  return detail::select_in_place(
      policy, first, last,
      detail::keep_where<false>(policy, pred, detail::view_for(policy, stencil)));
}

/// Copies the elements that fail `pred`, and returns the end of the output.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Output, class Predicate>
IMPEL_HOST_DEVICE Output remove_copy_if(Policy& policy, Input first, Input last, Output result,
                                        Predicate pred) {
  return through<copy_if_door>(policy, first, last, result,
                               detail::answers_for<false>(policy, pred));
}

/// The same for the elements whose counterparts in `stencil` fail `pred`.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Stencil, class Output, class Predicate>
IMPEL_HOST_DEVICE Output remove_copy_if(Policy& policy, Input first, Input last, Stencil stencil,
                                        Output result, Predicate pred) {
  return through<copy_if_door>(policy, first, last, stencil, result,
                               detail::answers_for<false>(policy, pred));
}

struct remove_if_door;
struct remove_copy_if_door;

/// Moves the elements that differ from `value` to the front, and returns their end.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class T>
IMPEL_HOST_DEVICE Iterator remove(Policy& policy, Iterator first, Iterator last, const T& value) {
  return through<remove_if_door>(policy, first, last, equals<value_t<Iterator>, T>{value});
}

/// Copies the elements that differ from `value`, and returns the end of the output.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Output, class T>
IMPEL_HOST_DEVICE Output remove_copy(Policy& policy, Input first, Input last, Output result,
                                     const T& value) {
  return through<remove_copy_if_door>(policy, first, last, result,
                                      equals<value_t<Input>, T>{value});
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(remove_if, "[]i []")
IMPEL_ALGORITHM(remove_copy_if, "[]is []s")
IMPEL_ALGORITHM(remove, "[]")
IMPEL_ALGORITHM(remove_copy, "[]s")

IMPEL_NAMESPACE_END
