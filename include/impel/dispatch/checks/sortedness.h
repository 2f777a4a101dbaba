// Checks the ranges that merges, set operations and searches take to be sorted.
#pragma once

#include "../../backend/common/search_steps.h"
#include "../../core/misuse.h"
#include "../../iterator/to_view.h"
#include "../predicates.h"
#include "inspection.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::checks {

/// Whether the second of two neighbours falls before a value that the first does not fall before.
/// `Upper` counts an equivalent element as before the value.
template <bool Upper, class T, class Less>
struct falls_back {
  T value;
  Less less;

  IMPEL_ANY_SIDE
  template <class Next, class Previous>
  IMPEL_HOST_DEVICE bool operator()(Next& next, Previous& previous) const {
    return detail::precedes_bound<Upper>(less, next, value) &&
           !detail::precedes_bound<Upper>(less, previous, value);
  }
};

IMPEL_KERNELS_BEGIN

/// Reports the first neighbours of the `n` at `first` for which `descends(next, previous)` holds.
template <class Policy, class Iterator, class Descends>
void check_neighbours(const char* call, std::size_t position, const Policy& policy, Iterator first,
                      index_t n, Descends descends) {
  if (n < 2) return;
  const auto view = detail::to_view<Policy::functor_side>(first);
  const index_t at =
      checks::first_flagged(policy, detail::map_view(descends, view + 1, view), n - 1) + 1;
  if (at == n) return;
  report_misuse(call,
                "the range at argument %zu is not sorted: element %lld belongs before element "
                "%lld; sort it first, with the comparator of this call.",
                position + 1, static_cast<long long>(at), static_cast<long long>(at - 1));
}

template <class Policy, class Iterator, class Less>
void check_sorted(const char* call, std::size_t position, const Policy& policy, Iterator first,
                  index_t n, const Less& less) {
  checks::check_neighbours(
      call, position, policy, first, n,
      detail::answers_for<true>(policy, detail::with_nan_in_order<value_t<Iterator>>(less)));
}

/// A search for one value needs only that the range is in order with respect to that value, and its
/// comparator may be unable to compare two elements.
template <bool Upper, class Policy, class Iterator, class T, class Less>
void check_searchable(const char* call, const Policy& policy, Iterator first, index_t n,
                      const T& value, const Less& less) {
  const auto order =
      detail::answers_for<true>(policy, detail::with_nan_in_order<value_t<Iterator>, T>(less));
  checks::check_neighbours(call, 0, policy, first, n,
                           falls_back<Upper, T, plain_t<decltype(order)>>{value, order});
}

IMPEL_KERNELS_END
}  // namespace detail::checks
IMPEL_NAMESPACE_END
