// Sorts ranges, and tests whether they are sorted.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/sorting.h"

IMPEL_NAMESPACE_BEGIN

/// Sorts [first, last) by `comp`, keeping the order of equivalent elements. Numbers under `less` or
/// `greater` are sorted by their bits, and NaN then counts as the greatest.
/// \pre The iterators have random access, and `comp` is a strict weak order.
/// \waits Not under a `nosync` policy.
/// \cost A few passes for numbers. Other keys take O(n log n) comparisons.
/// \scratch A copy of the rows and up to 6 bytes for each, and another copy if they are not
/// contiguous. A GPU that lacks the room goes on with a sixteenth of it.
IMPEL_ALGORITHM(stable_sort, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last, Less comp) {
    detail::sort_rows(policy, first, last, no_view{}, comp);
  }

  /// The same by `<`.
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last) {
    call<stable_sort_algorithm, Policy>::run(policy, first, last, less_for<Iterator>{});
  }
};

/// Sorts the keys as stable_sort does, and moves each value with its key.
/// \like stable_sort
IMPEL_ALGORITHM(stable_sort_by_key, {role::start, role::end, role::rewritten}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class Less>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Keys keys_first, Keys keys_last,
                                    Values values_first, Less comp) {
    detail::require_random_access<Values>();
    detail::sort_rows(policy, keys_first, keys_last, detail::view_for(policy, values_first), comp);
  }

  /// The same by `<`.
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Keys keys_first, Keys keys_last,
                                    Values values_first) {
    call<stable_sort_by_key_algorithm, Policy>::run(policy, keys_first, keys_last, values_first,
                                                    less_for<Keys>{});
  }
};

/// Thrust's other name for stable_sort.
/// \like stable_sort
IMPEL_ALGORITHM(sort, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last, Less comp) {
    call<stable_sort_algorithm, Policy>::run(policy, first, last, comp);
  }

  /// The same by `<`.
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Iterator first, Iterator last) {
    call<sort_algorithm, Policy>::run(policy, first, last, less_for<Iterator>{});
  }
};

/// Thrust's other name for stable_sort_by_key.
/// \like stable_sort_by_key
IMPEL_ALGORITHM(sort_by_key, {role::start, role::end, role::rewritten}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values, class Less>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Keys keys_first, Keys keys_last,
                                    Values values_first, Less comp) {
    call<stable_sort_by_key_algorithm, Policy>::run(policy, keys_first, keys_last, values_first,
                                                    comp);
  }

  /// The same by `<`.
  IMPEL_ANY_SIDE
  template <class Policy, class Keys, class Values>
  static IMPEL_HOST_DEVICE void run(Policy& policy, Keys keys_first, Keys keys_last,
                                    Values values_first) {
    call<sort_by_key_algorithm, Policy>::run(policy, keys_first, keys_last, values_first,
                                             less_for<Keys>{});
  }
};

/// Finds the longest prefix of [first, last) that is sorted by `comp`.
/// \pre `comp` is a strict weak order.
/// \return Its end.
/// \like find_if
IMPEL_ALGORITHM(is_sorted_until, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Less comp = {}) {
    const auto n = detail::length_of(first, last);
    if (detail::bound_of(n) < 2) return last;
    const auto view = detail::view_for(policy, first);
    const auto descends = detail::map_view(detail::answers_for<true>(policy, comp), view + 1, view);
    return detail::advanced(first,
                            detail::shorter(detail::call_find(policy, descends, n - 1) + 1, n));
  }
};

/// Tests whether [first, last) is sorted by `comp`.
/// \return Whether no element is before the one that precedes it.
/// \like is_sorted_until
IMPEL_ALGORITHM(is_sorted, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Less = less_for<Iterator>>
  static IMPEL_HOST_DEVICE returned<Policy, bool> run(Policy& policy, Iterator first, Iterator last,
                                                      Less comp = {}) {
    return call<is_sorted_until_algorithm, Policy>::run(policy, first, last, comp) == last;
  }
};

IMPEL_NAMESPACE_END
