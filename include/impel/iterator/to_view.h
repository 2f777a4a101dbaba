// From any iterator to the view that primitives see.
#pragma once

#include "advance.h"
#include "box.h"
#include "raw_cast.h"
#include "view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Iterator>
using raw_element_t = raw_reference_t<decltype(*std::declval<Iterator&>())>;

/// `*iterator`, unwrapped. Whatever needs no unwrapping keeps its value category.
IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE IMPEL_INLINE raw_element_t<Iterator> raw_element(Iterator& iterator) {
  if constexpr (needs_unwrapping<decltype(*iterator)>) {
    return impel::raw_reference_cast(*iterator);
  } else {
    return *iterator;
  }
}

// Device code alone, so that an iterator that a kernel cannot use fails to compile.
// The types are given, since Clang does not let a __device__ signature use std::declval.
template <class Reference, class Iterator, class Difference>
IMPEL_DEVICE IMPEL_INLINE Reference element_on_device(Iterator& start, Difference n) {
  auto place = start + n;  // A GPU policy needs an iterator whose operators are __device__.
  return detail::raw_element(place);
}

/// The view of a random-access iterator of which nothing more is known.
template <side Side, class Iterator>
struct jumping {
  using value_type = value_t<Iterator>;
  using reference = raw_element_t<Iterator>;
  box<Iterator, true> start;
  index_t offset = 0;  // Kept apart, since `start + n` may be of a base class.

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE reference operator[](index_t i) const {
    const auto n = static_cast<difference_t<Iterator>>(offset + i);
    if constexpr (Side == side::device) {
      return detail::element_on_device<reference>(start.held, n);
    } else {
      auto place = start.held + n;
      return detail::raw_element(place);
    }
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE jumping operator+(index_t i) const { return {start, offset + i}; }
};

/// The view of an iterator without random access, for one thread. It remembers where it was last
/// used, so an access costs the distance from there. A forward iterator goes back by starting over;
/// input and output iterators cannot go back.
template <class Iterator>
struct stepping {
  using value_type = value_t<Iterator>;
  using reference = raw_element_t<Iterator>;
  box<Iterator, true> origin;
  box<Iterator, true> current;
  mutable index_t steps = 0;  // From `origin` to `current`.
  index_t start = 0;          // From `origin` to element 0.

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE reference operator[](index_t i) const {
    const index_t target = start + i;
    if constexpr (std::is_same_v<iterator_traversal_t<Iterator>, forward_traversal_tag>) {
      if (target < steps) {
        current.held = origin.held;
        steps = 0;
      }
    }
    impel::advance(current.held, target - steps);
    steps = target;
    return detail::raw_element(current.held);
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE stepping operator+(index_t i) const {
    return {origin, current, steps, start + i};
  }
};

/// Each fancy iterator specialises this, to give a view with its bases unwrapped and its functors
/// tied to `Side`. A class derived from one gets the general view, since it may change anything.
template <class Iterator>
struct view_maker {
  IMPEL_ANY_SIDE
  template <side Side>
  static IMPEL_HOST_DEVICE jumping<Side, Iterator> make(const Iterator& iterator) {
    return {iterator};
  }
};

/// The view that starts at `iterator`, for primitives that run on `Side`.
IMPEL_ANY_SIDE
template <side Side, class Iterator>
IMPEL_HOST_DEVICE auto to_view(Iterator iterator) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return detail::to_raw_pointer(iterator);
  } else if constexpr (is_random_access<Iterator>) {
    return view_maker<Iterator>::template make<Side>(iterator);
  } else {
    return stepping<Iterator>{iterator, iterator};
  }
}

template <side Side, class Iterator>
using view_t = decltype(detail::to_view<Side>(std::declval<Iterator>()));

/// The view of a reverse iterator from any library.
template <class Base>
struct reversed_view_maker {
  IMPEL_ANY_SIDE
  template <side Side, class Reverse>
  static IMPEL_HOST_DEVICE reversed<view_t<Side, Base>> make(const Reverse& iterator) {
    return {detail::to_view<Side>(iterator.base())};
  }
};

struct as_rvalue {
  template <class T>
  IMPEL_HOST_DEVICE T&& operator()(T& element) const {
    return static_cast<T&&>(element);
  }
};

// Kernels cannot call the operators of the standard's adaptors.
template <class Base>
struct view_maker<std::move_iterator<Base>> {
  IMPEL_ANY_SIDE
  template <side Side>
  static IMPEL_HOST_DEVICE auto make(const std::move_iterator<Base>& iterator) {
    return detail::map_view(as_rvalue{}, detail::to_view<Side>(iterator.base()));
  }
};

template <class Base>
struct view_maker<std::reverse_iterator<Base>> : reversed_view_maker<Base> {};

}  // namespace detail
IMPEL_NAMESPACE_END
