// Sorts ranges, and tests whether they are sorted.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/sorting.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_OVERLOADS_BEGIN

struct stable_sort_door;
struct stable_sort_by_key_door;
struct sort_door;
struct sort_by_key_door;
struct is_sorted_until_door;

/// Sorts [first, last) by `comp`, keeping the order of equivalent elements. Numbers under `less`
/// or `greater` are sorted by radix, and NaN then counts as the greatest.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Less>
IMPEL_HOST_DEVICE void stable_sort(Policy& policy, Iterator first, Iterator last, Less comp) {
  detail::sort_rows(policy, first, last, no_view{}, comp);
}

/// The same by `<`.
IMPEL_ANY_SIDE
template <class Policy, class Iterator>
IMPEL_HOST_DEVICE void stable_sort(Policy& policy, Iterator first, Iterator last) {
  through<stable_sort_door>(policy, first, last, less_for<Iterator>{});
}

/// Sorts the keys as stable_sort does, and moves each value with its key.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class Less>
IMPEL_HOST_DEVICE void stable_sort_by_key(Policy& policy, Keys keys_first, Keys keys_last,
                                          Values values_first, Less comp) {
  require_random_access<Values>();
  detail::sort_rows(policy, keys_first, keys_last, detail::view_for(policy, values_first), comp);
}

/// The same by `<`.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values>
IMPEL_HOST_DEVICE void stable_sort_by_key(Policy& policy, Keys keys_first, Keys keys_last,
                                          Values values_first) {
  through<stable_sort_by_key_door>(policy, keys_first, keys_last, values_first, less_for<Keys>{});
}

/// stable_sort, with no promise about equivalent elements.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Less>
IMPEL_HOST_DEVICE void sort(Policy& policy, Iterator first, Iterator last, Less comp) {
  through<stable_sort_door>(policy, first, last, comp);
}

/// The same by `<`.
IMPEL_ANY_SIDE
template <class Policy, class Iterator>
IMPEL_HOST_DEVICE void sort(Policy& policy, Iterator first, Iterator last) {
  through<sort_door>(policy, first, last, less_for<Iterator>{});
}

/// stable_sort_by_key, with no promise about equivalent keys.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values, class Less>
IMPEL_HOST_DEVICE void sort_by_key(Policy& policy, Keys keys_first, Keys keys_last,
                                   Values values_first, Less comp) {
  through<stable_sort_by_key_door>(policy, keys_first, keys_last, values_first, comp);
}

/// The same by `<`.
IMPEL_ANY_SIDE
template <class Policy, class Keys, class Values>
IMPEL_HOST_DEVICE void sort_by_key(Policy& policy, Keys keys_first, Keys keys_last,
                                   Values values_first) {
  through<sort_by_key_door>(policy, keys_first, keys_last, values_first, less_for<Keys>{});
}

/// The end of the longest sorted prefix of [first, last).
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Less = less_for<Iterator>>
IMPEL_HOST_DEVICE Iterator is_sorted_until(Policy& policy, Iterator first, Iterator last,
                                           Less comp = {}) {
  const auto n = detail::length_of(first, last);
  if (bound_of(n) < 2) return last;
  const auto view = detail::view_for(policy, first);
  const auto descends = detail::map_view(detail::answers_for<true>(policy, comp), view + 1, view);
  return detail::advanced(first,
                          detail::shorter(detail::call_find(policy, descends, n - 1) + 1, n));
}

/// Whether no element is before the one that precedes it.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Less = less_for<Iterator>>
IMPEL_HOST_DEVICE returned<Policy, bool> is_sorted(Policy& policy, Iterator first, Iterator last,
                                                   Less comp = {}) {
  return through<is_sorted_until_door>(policy, first, last, comp) == last;
}

IMPEL_OVERLOADS_END

IMPEL_ALGORITHM(stable_sort, "[]")
IMPEL_ALGORITHM(stable_sort_by_key, "[]w")
IMPEL_ALGORITHM(sort, "[]")
IMPEL_ALGORITHM(sort_by_key, "[]w")
IMPEL_ALGORITHM(is_sorted_until, "[]")
IMPEL_ALGORITHM(is_sorted, "[]")

IMPEL_NAMESPACE_END
