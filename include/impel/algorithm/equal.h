// Compares two ranges.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// Whether `same(a, b)` holds for each element of [first1, last1) and its counterpart at `first2`.
IMPEL_ANY_SIDE
template <class Policy, class Input1, class Input2, class Equal = equal_for<Input1, Input2>>
IMPEL_HOST_DEVICE returned<Policy, bool> equal(Policy& policy, Input1 first1, Input1 last1,
                                               Input2 first2, Equal same = {}) {
  const auto in = detail::input_for(policy, first1, last1);
  const auto differs = detail::map_view(detail::answers_for<false>(policy, same), in.view,
                                        detail::view_for(policy, first2));
  return detail::call_find(policy, differs, in.size) == in.size;
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(equal, "[]i")

IMPEL_NAMESPACE_END
