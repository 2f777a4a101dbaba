// Finds a pattern, or a pair of equal neighbours.
#pragma once

#include "../dispatch/predicates.h"
#include "detail/calls.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Whether a pattern that is not empty starts at position `i`, where the text has `element`.
template <class Text, class Pattern, class Equal>
struct starts_pattern {
  Text text;
  length text_size;
  Pattern pattern;
  index_t pattern_size;
  Equal equal;

  IMPEL_ANY_SIDE
  template <class Element>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(Element& element, index_t i) const {
    if (!detail::holds(equal, element, pattern[0])) return false;
    if (pattern_size > text_size.get() - i) return false;
    const Text rest = text + i;
    for (index_t k = 1; k < pattern_size; ++k) {
      if (!detail::holds(equal, rest[k], pattern[k])) return false;
    }
    return true;
  }
};

/// Takes the result of a search among a range's pairs of neighbours.
template <class Sink>
struct found_or_end {
  length size;
  Sink sink;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void operator()(index_t i) const { sink(i + 1 < size.get() ? i : size.get()); }
};

}  // namespace detail

/// Finds where [pattern_first, pattern_last) first occurs in [first, last).
/// \pre Both ranges can be read more than once.
/// \return That position, or `last`. An empty pattern occurs at `first`.
/// \cost One pass, and at worst the product of the lengths.
/// \like find_if
IMPEL_QUALIFIED_ALGORITHM(search, {role::start, role::end, role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Text, class Pattern, class Equal = equal_for<Text, Pattern>>
  static IMPEL_HOST_DEVICE Text run(Policy& policy, Text first, Text last, Pattern pattern_first,
                                    Pattern pattern_last, Equal same = {}) {
    const auto n = detail::length_of(first, last);
    const index_t pattern_size = detail::length_of(pattern_first, pattern_last);
    if (pattern_size <= 0) return first;
    if (pattern_size > detail::bound_of(n)) return last;
    const auto text = detail::view_for(policy, first);
    const starts_pattern<view_for_t<Policy, Text>, view_for_t<Policy, Pattern>,
                         decltype(detail::functor_for(policy, same))>
        test{text, n, detail::view_for(policy, pattern_first), pattern_size,
             detail::functor_for(policy, same)};
    return detail::advanced(first,
                            detail::call_find(policy, detail::map_view(test, text, indices{}), n));
  }
};

/// Finds the first element that is the `same` as the next one.
/// \pre `same` may also be called on later elements.
/// \like find_if
IMPEL_QUALIFIED_ALGORITHM(adjacent_find, {role::start, role::end}) {
  IMPEL_ANY_SIDE
  template <class Policy, class Iterator, class Equal = equal_for<Iterator>>
  static IMPEL_HOST_DEVICE Iterator run(Policy& policy, Iterator first, Iterator last,
                                        Equal same = {}) {
    const auto n = detail::length_of(first, last);
    if (detail::bound_of(n) < 2) return last;
    const auto view = detail::view_for(policy, first);
    const auto repeats = detail::map_view(detail::answers_for<true>(policy, same), view, view + 1);
    const auto pairs = n - 1;
    auto context = context_of(policy);
    result_slot<index_t, decltype(context)> found(context);
    run_find(context, repeats, pairs, found_or_end<decltype(found.sink())>{n, found.sink()});
    return detail::advanced(first, detail::take_count(found, n));
  }
};

IMPEL_NAMESPACE_END
