// From iterators to the views and lengths that primitives take, and back.
#pragma once

#include "../backend/common/buffers.h"
#include "../backend/common/primitives.h"
#include "../core/misuse.h"
#include "../core/pair.h"
#include "../iterator/advance.h"
#include "../iterator/to_view.h"
#include "results.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The view through which `Policy`'s primitives see an iterator.
IMPEL_ANY_SIDE
template <class Policy, class Iterator>
IMPEL_HOST_DEVICE auto view_for(const Policy& /*policy*/, Iterator iterator) {
  return detail::to_view<Policy::functor_side>(iterator);
}

template <class Policy, class Iterator>
using view_for_t = view_t<Policy::functor_side, Iterator>;

IMPEL_ANY_SIDE
template <class Keys, class Values = no_view>
IMPEL_HOST_DEVICE keyed<Keys, Values> rows_of(Keys keys, Values values = {}) {
  return {keys, values};
}

template <class Iterator>
IMPEL_HOST_DEVICE constexpr void require_random_access() {
  static_assert(
      is_random_access<Iterator>,
      "impel: this algorithm needs random-access iterators; copy the range into a vector.");
}

/// The view of `elements[positions[i]]`.
IMPEL_ANY_SIDE
template <class Policy, class Iterator, class Positions>
IMPEL_HOST_DEVICE permuted<view_for_t<Policy, Iterator>, Positions> elements_at(
    const Policy& policy, Iterator elements, Positions positions) {
  detail::require_random_access<Iterator>();
  return {detail::view_for(policy, elements), positions};
}

template <class Iterator>
IMPEL_HOST_DEVICE constexpr void require_multi_pass() {
  static_assert(!is_single_pass<Iterator>,
                "impel: this algorithm needs forward iterators; read the range into a vector "
                "first.");
}

IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE auto length_of(Iterator first, Iterator last) {
  detail::require_multi_pass<Iterator>();
  if constexpr (has_open_length<Iterator>) {
    return first.length_until(last);
  } else {
    return static_cast<index_t>(impel::distance(first, last));
  }
}

/// The length that an `_n` algorithm was given; a negative one is empty.
IMPEL_ANY_SIDE
template <class Size>
IMPEL_HOST_DEVICE auto length_of(Size n) {
  if constexpr (is_pending<Size>) {
    return n;
  } else {
    return larger<index_t>(static_cast<index_t>(n), 0);
  }
}

/// A range's length, and that of its part before some middle.
struct divided_length {
  index_t front;
  index_t whole;
};

IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE divided_length lengths_of(const char* call, Iterator first, Iterator middle,
                                            Iterator last) {
  const index_t front = detail::length_of(first, middle);
  const index_t back = detail::length_of(middle, last);
  require_that(front >= 0 && back >= 0, call,
               "the second iterator lies outside the range; pass the range's start, a position "
               "within it, and its end, in that order.");
  return {front, front + back};
}

/// A count that may be more than any range holds, as SIZE_MAX is; a negative one is 0.
IMPEL_ANY_SIDE
template <class Size>
IMPEL_HOST_DEVICE index_t as_many_as(Size n) {
  if constexpr (std::is_integral_v<Size> && sizeof(Size) >= sizeof(index_t)) {
    constexpr auto most = static_cast<Size>(~std::uint64_t{0} >> 1U);
    return detail::length_of(n < most ? n : most);
  } else {
    return detail::length_of(n);
  }
}

IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE Iterator advanced(Iterator iterator, index_t n) {
  impel::advance(iterator, n);
  return iterator;
}

template <class Iterator, class Count,
          std::enable_if_t<is_open<Iterator> && is_pending<Count>, int> = 0>
Iterator advanced(Iterator iterator, const Count& n) {
  return iterator.moved_by(n);
}

IMPEL_ANY_SIDE
template <class First, class Second, class Size>
IMPEL_HOST_DEVICE pair<First, Second> advanced(First first, Second second, Size n) {
  return {detail::advanced(first, n), detail::advanced(second, n)};
}

/// The two positions of a position_pair, in a range of `n` elements.
IMPEL_ANY_SIDE
template <class Iterator, class Positions>
IMPEL_HOST_DEVICE pair<Iterator, Iterator> advanced_to_both(Iterator first, const Positions& found,
                                                            [[maybe_unused]] length n) {
  if constexpr (is_pending<Positions>) {
    return {detail::advanced(first, found.position(0, n)),
            detail::advanced(first, found.position(1, n))};
  } else {
    return {detail::advanced(first, found.first), detail::advanced(first, found.second)};
  }
}

/// The end of the range that an `_n` algorithm was given.
IMPEL_ANY_SIDE
template <class Iterator, class Size>
IMPEL_HOST_DEVICE Iterator end_of(Iterator first, Size n) {
  detail::require_multi_pass<Iterator>();
  return detail::advanced(first, detail::length_of(n));
}

template <class View, class Size = index_t>
struct sized_view {
  View view;
  Size size;
};

/// A single-pass range has no length until it has been read.
template <class T>
struct buffered_input {
  host_buffer<T> buffer{0};
  T* view;
  index_t size;

  template <class Iterator>
  buffered_input(Iterator first, Iterator last) {
    for (; first != last; ++first) buffer.push(*first);
    view = buffer.data();
    size = buffer.size();
  }

  /// It does not step past the last element, which might wait for more input.
  template <class Iterator>
  buffered_input(Iterator first, index_t n) : size(n) {
    for (index_t i = 0; i < n; ++i) {
      if (i > 0) ++first;
      buffer.push(*first);
    }
    view = buffer.data();
  }

  // Written out, or nvcc would compile it for kernels too.
  ~buffered_input() {}  // NOLINT(modernize-use-equals-default)
};

/// The `view` and `size` of a range that is only read, which may be single-pass.
IMPEL_ANY_SIDE
template <class Policy, class Iterator>
IMPEL_HOST_DEVICE auto input_for(const Policy& policy, Iterator first, Iterator last) {
  if constexpr (is_single_pass<Iterator>) {
    return buffered_input<value_t<Iterator>>(first, last);
  } else {
    auto n = detail::length_of(first, last);
    return sized_view<view_for_t<Policy, Iterator>, decltype(n)>{detail::view_for(policy, first),
                                                                 n};
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
