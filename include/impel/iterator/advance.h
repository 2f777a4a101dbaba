// Moving iterators and measuring ranges, on the host or inside a kernel.
//
// Each template is more general than its namesake in std, so an unqualified call that finds both
// is not ambiguous.
#pragma once

#include "iterator_traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

// Hand-written iterators often have `+` and no `+=`.
template <class Iterator>
using sum_in_place = decltype(std::declval<Iterator&>() += difference_t<Iterator>{});

/// A pack that stands for one parameter is more general than that parameter.
template <class... Pack>
using if_one = std::enable_if_t<sizeof...(Pack) == 1, int>;

}  // namespace detail

/// Moves `iterator` by `n`, which may be negative if the iterator is bidirectional.
IMPEL_ANY_SIDE
template <class Iterator, class Distance>
IMPEL_HOST_DEVICE void advance(Iterator&& iterator, Distance n) {
  using plain = detail::plain_t<Iterator>;
  if constexpr (detail::is_random_access<plain>) {
    const auto steps = static_cast<detail::difference_t<plain>>(n);
    if constexpr (detail::is_valid<detail::sum_in_place, plain>) {
      iterator += steps;
    } else {
      iterator = iterator + steps;
    }
  } else {
    auto left = static_cast<detail::index_t>(n);
    for (; left > 0; --left) ++iterator;
    if constexpr (detail::has_traversal<plain, bidirectional_traversal_tag>) {
      for (; left < 0; ++left) --iterator;
    }
  }
}

/// The iterator `n` places after this one.
IMPEL_ANY_SIDE
template <class Iterator, class... Distance, detail::if_one<Distance...> = 0>
IMPEL_HOST_DEVICE Iterator next(Iterator iterator, Distance... n) {
  if constexpr (detail::is_random_access<Iterator> &&
                detail::is_valid<detail::sum_of_same_type, Iterator>) {
    return iterator + static_cast<detail::difference_t<Iterator>>((n, ...));
  } else {
    impel::advance(iterator, n...);
    return iterator;
  }
}

/// The iterator one place after this one.
IMPEL_ANY_SIDE
template <class... Iterator, detail::if_one<Iterator...> = 0>
IMPEL_HOST_DEVICE std::common_type_t<Iterator...> next(Iterator... iterator) {
  (static_cast<void>(++iterator), ...);
  return (static_cast<Iterator&&>(iterator), ...);
}

/// The iterator `n` places before this one.
IMPEL_ANY_SIDE
template <class Iterator, class... Distance, detail::if_one<Distance...> = 0>
IMPEL_HOST_DEVICE Iterator prev(Iterator iterator, Distance... n) {
  static_assert(detail::has_traversal<Iterator, bidirectional_traversal_tag>,
                "impel: prev needs a bidirectional iterator.");
  impel::advance(iterator, -static_cast<detail::index_t>(n)...);
  return iterator;
}

/// The iterator one place before this one.
IMPEL_ANY_SIDE
template <class... Iterator, detail::if_one<Iterator...> = 0>
IMPEL_HOST_DEVICE std::common_type_t<Iterator...> prev(Iterator... iterator) {
  static_assert((detail::has_traversal<Iterator, bidirectional_traversal_tag> && ...),
                "impel: prev needs a bidirectional iterator.");
  (static_cast<void>(--iterator), ...);
  return (static_cast<Iterator&&>(iterator), ...);
}

/// The length of [first, last). Takes constant time for random-access iterators.
IMPEL_ANY_SIDE
template <class Iterator, class End>
IMPEL_HOST_DEVICE detail::difference_t<Iterator> distance(Iterator first, End last) {
  if constexpr (detail::is_random_access<Iterator>) {
    return static_cast<detail::difference_t<Iterator>>(last - first);
  } else {
    detail::difference_t<Iterator> count = 0;
    for (; first != last; ++first) ++count;
    return count;
  }
}

IMPEL_NAMESPACE_END
