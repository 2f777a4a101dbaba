// From any iterator to the view that primitives see.
#pragma once

#include "counted.h"
#include "lasting.h"
#include "standard_views.h"
#include "view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Iterator>
using raw_element_t = raw_reference_t<dereferenced_t<Iterator>>;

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

template <class Iterator>
using lasting_element_t = raw_reference_t<lasting_t<Iterator>>;

/// The same in a form that outlives `iterator`.
IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE IMPEL_INLINE lasting_element_t<Iterator> lasting_element(Iterator& iterator) {
  if constexpr (needs_unwrapping<lasting_t<Iterator>>) {
    return impel::raw_reference_cast(detail::lasting(iterator));
  } else {
    return detail::lasting(iterator);
  }
}

/// A `kept` proxy serves a functor as well as the iterator's own, unless that is a reference.
template <class Iterator>
inline constexpr bool lasts_as_copy =
    !std::is_same_v<lasting_element_t<Iterator>, raw_element_t<Iterator>> &&
    (!std::is_same_v<lasting_t<Iterator>, kept<Iterator>> ||
     std::is_reference_v<dereferenced_t<Iterator>>);

template <class Iterator>
struct iterator_place {
  box<Iterator, true> place;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE raw_element_t<Iterator> operator*() const {
    return detail::raw_element(place.held);
  }
};

// Device code alone, so that an iterator that a kernel cannot use fails to compile.
// The types are given, since Clang does not let a __device__ signature use std::declval.
template <class Place, class Iterator, class Difference>
IMPEL_DEVICE IMPEL_INLINE Place place_on_device(Iterator& start, Difference n) {
  return start + n;  // A GPU policy needs an iterator whose operators are __device__.
}

template <class Iterator>
using increment_of = decltype(++std::declval<Iterator&>());
template <class Iterator>
using subscript_of = decltype(std::declval<Iterator&>()[0]);
template <class Iterator>
using inequality_of = decltype(std::declval<Iterator&>() != std::declval<Iterator&>());

/// The view of a random-access iterator of which nothing more is known.
template <side Side, class Iterator>
struct jumping {
#if IMPEL_NVCC
  // Only `+` and `*` are called, and nvcc warns of a file's own operator that nothing names.
  using named =
      std::integer_sequence<bool, is_valid<increment_of, Iterator>,
                            is_valid<subscript_of, Iterator>, is_valid<inequality_of, Iterator>>;
#endif
  // `start + n` may be of a base class.
  using sum = plain_t<decltype(std::declval<Iterator&>() + difference_t<Iterator>{})>;
  using value_type = value_t<Iterator>;
  using reference = raw_element_t<sum>;
  box<Iterator, true> start;
  index_t offset = 0;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE lasting_element_t<sum> operator[](index_t i) const {
    sum moved = moved_to(i);
    return detail::lasting_element(moved);
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE jumping operator+(index_t i) const { return {start, offset + i}; }
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE iterator_place<sum> place(index_t i) const {
    return {moved_to(i)};
  }

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE IMPEL_INLINE sum moved_to(index_t i) const {
    const auto n = static_cast<difference_t<Iterator>>(offset + i);
    if constexpr (Side == side::device) {
      return detail::place_on_device<sum>(start.held, n);
    } else {
      return start.held + n;
    }
  }
};

template <side Side, class Iterator>
inline constexpr bool copies_elements<jumping<Side, Iterator>> =
    lasts_as_copy<typename jumping<Side, Iterator>::sum>;

/// The view of an iterator without random access, for one thread. It remembers where it was last
/// used, so an access costs the distance from there. A forward iterator goes back by starting over;
/// input and output iterators cannot go back.
template <class Iterator>
struct stepping {
  // An output's state may be in the iterator, so no copy may take the write.
  static constexpr bool is_multipass = has_traversal<Iterator, forward_traversal_tag>;
  using value_type = value_t<Iterator>;
  using reference = raw_element_t<Iterator>;
  box<Iterator, true> origin;
  box<Iterator, true> current;
  mutable index_t steps = 0;  // From `origin` to `current`.
  index_t start = 0;          // From `origin` to element 0.

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE decltype(auto) operator[](index_t i) const {
    if constexpr (is_multipass) {
      return detail::lasting_element(moved_to(i));
    } else {
      return detail::raw_element(moved_to(i));
    }
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE stepping operator+(index_t i) const {
    return {origin, current, steps, start + i};
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE iterator_place<Iterator> place(index_t i) const { return {moved_to(i)}; }

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Iterator& moved_to(index_t i) const {
    const index_t target = start + i;
    if constexpr (std::is_same_v<iterator_traversal_t<Iterator>, forward_traversal_tag>) {
      if (target < steps) {
        current.held = origin.held;
        steps = 0;
      }
    }
    impel::advance(current.held, target - steps);
    steps = target;
    return current.held;
  }
};

template <class Iterator>
inline constexpr bool copies_elements<stepping<Iterator>> =
    stepping<Iterator>::is_multipass&& lasts_as_copy<Iterator>;

/// Whether `view_maker` also serves the iterator when it has no random access.
template <class Iterator>
inline constexpr bool steps_by_base = false;

/// Whether another library's iterator yields consecutive integers.
template <class Iterator>
inline constexpr bool counts_by_one = is_iota<Iterator> ||
                                      (libcudacxx::is<libcudacxx::counting, Iterator> &&
                                       std::is_integral_v<value_t<Iterator>>);

template <class Iterator>
using zipped_bases = decltype(std::declval<const Iterator&>().__iterators());

/// Whether this is libcu++'s zip_iterator, and its tuples are those of a `zipped` view.
template <class Iterator>
inline constexpr bool zips_own_tuples = libcudacxx::owns<Iterator>&&
    is_valid<zipped_bases, Iterator>&& tuples::is_tuple<value_t<Iterator>>;

IMPEL_ANY_SIDE
template <side Side, class Iterator>
IMPEL_HOST_DEVICE auto to_view(Iterator iterator);

IMPEL_ANY_SIDE
template <side Side, class Iterators, std::size_t... Index>
IMPEL_HOST_DEVICE auto zip_view_of(const Iterators& bases, std::index_sequence<Index...> /*all*/) {
  return detail::zip_views(detail::to_view<Side>(impel::get<Index>(bases))...);
}

/// Each fancy iterator specialises this, to give a view with its bases unwrapped and its functors
/// tied to `Side`. A class derived from one gets the general view, since it may change anything.
template <class Iterator>
struct view_maker {
  IMPEL_ANY_SIDE
  template <side Side>
  static IMPEL_HOST_DEVICE auto make([[maybe_unused]] const Iterator& iterator) {
    if constexpr (counts_by_one<Iterator>) {
      return counted<value_t<Iterator>>{*iterator};
    } else if constexpr (libcudacxx::is<libcudacxx::constant, Iterator>) {
      return repeated<value_t<Iterator>>{*iterator};
    } else if constexpr (libcudacxx::is<libcudacxx::discard, Iterator>) {
      return discarded{};
    } else if constexpr (zips_own_tuples<Iterator>) {
      return detail::zip_view_of<Side>(iterator.__iterators(),
                                       tuples::positions_of<value_t<Iterator>>{});
    } else {
      return jumping<Side, Iterator>{iterator};
    }
  }
};

/// The view that starts at `iterator`, for primitives that run on `Side`.
IMPEL_ANY_SIDE
template <side Side, class Iterator>
IMPEL_HOST_DEVICE auto to_view(Iterator iterator) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return detail::to_raw_pointer(iterator);
  } else if constexpr (is_random_access<Iterator> || steps_by_base<Iterator>) {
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
