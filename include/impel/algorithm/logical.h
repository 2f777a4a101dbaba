// Asks whether all, any or none of the elements satisfy a predicate.
#pragma once

#include "find.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

/// Whether every element of [first, last) satisfies `pred`; true of an empty range.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE returned<Policy, bool> all_of(Policy& policy, Input first, Input last,
                                                Predicate pred) {
  return through<find_if_not_door>(policy, first, last, pred) == last;
}

/// Whether some element satisfies `pred`.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE returned<Policy, bool> any_of(Policy& policy, Input first, Input last,
                                                Predicate pred) {
  return through<find_if_door>(policy, first, last, pred) != last;
}

struct any_of_door;

/// Whether no element satisfies `pred`.
IMPEL_ANY_SIDE
template <class Policy, class Input, class Predicate>
IMPEL_HOST_DEVICE returned<Policy, bool> none_of(Policy& policy, Input first, Input last,
                                                 Predicate pred) {
  return !through<any_of_door>(policy, first, last, pred);
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(all_of, "[]")
IMPEL_ALGORITHM(any_of, "[]")
IMPEL_ALGORITHM(none_of, "[]")

IMPEL_NAMESPACE_END
