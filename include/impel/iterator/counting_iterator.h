// A sequence of numbers that takes no memory.
#pragma once

#include "iterator_adaptor.h"
#include "to_view.h"

IMPEL_NAMESPACE_BEGIN

namespace detail {

/// Floating-point numbers are counted from where they began, so that rounding neither builds up
/// nor changes a range's length. Other types need no such record.
template <class T, bool = std::is_floating_point_v<T>>
struct count_origin {
  IMPEL_HOST_DEVICE explicit count_origin(const T& /*value*/) {}
};

template <class T>
struct count_origin<T, true> {
  T began_at;
  index_t steps_taken = 0;

  IMPEL_HOST_DEVICE explicit count_origin(T value) : began_at(value) {}
};

/// All that a counting_iterator holds beside its value. As a base it often takes no room.
template <class T, class Stride>
class count_state : Stride, count_origin<T> {
 public:
  IMPEL_HOST_DEVICE count_state(const T& first, const Stride& stride)
      : Stride(stride), count_origin<T>(first) {}

  IMPEL_HOST_DEVICE const Stride& spacing() const { return *this; }
  IMPEL_HOST_DEVICE const count_origin<T>& origin() const { return *this; }
  IMPEL_HOST_DEVICE count_origin<T>& origin() { return *this; }
};

template <class Derived, class T, class System, class Traversal, class Difference>
using counting_adaptor = iterator_adaptor<
    Derived, T, T, given_or<System, type_box<any_system_tag>>,
    given_or<Traversal, type_box<random_access_traversal_tag>>, T,
    given_or<Difference, std::conditional<std::is_integral_v<T> && sizeof(T) < sizeof(int), int,
                                          std::ptrdiff_t>>>;

template <class From, class To>
using if_system_converts =
    if_converts<given_or<From, type_box<any_system_tag>>, given_or<To, type_box<any_system_tag>>>;

}  // namespace detail

/// Yields `start`, `start + 1`, ..., or steps by a stride. It belongs to no system unless `System`
/// names one, so a call on such iterators alone runs on the device. A floating-point value is
/// `start + i * stride`, however position `i` was reached.
template <class Incrementable, class System = use_default, class Traversal = use_default,
          class Difference = use_default, class Stride = detail::unit_stride>
class counting_iterator
    : public detail::counting_adaptor<
          counting_iterator<Incrementable, System, Traversal, Difference, Stride>, Incrementable,
          System, Traversal, Difference>,
      private detail::count_state<Incrementable, Stride> {
  using state = detail::count_state<Incrementable, Stride>;
  using state::origin;
  using state::spacing;
  // Spelled as the base is, or nvcc hands the host's compiler the initialisers out of order.
  using adaptor =
      detail::counting_adaptor<counting_iterator, Incrementable, System, Traversal, Difference>;
  static constexpr bool by_one = std::is_same_v<Stride, detail::unit_stride>;
  static constexpr bool is_real = std::is_floating_point_v<Incrementable>;

 public:
  using difference_type = typename adaptor::difference_type;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE counting_iterator() : adaptor(Incrementable{}), state(this->base(), Stride{}) {}

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit counting_iterator(Incrementable start, Stride stride = {})
      : adaptor(start), state(start, stride) {}

  template <class Other, detail::if_system_converts<Other, System> = 0>
  IMPEL_HOST_DEVICE counting_iterator(  // NOLINT(google-explicit-constructor)
      const counting_iterator<Incrementable, Other, Traversal, Difference, Stride>& other)
      : adaptor(other.base()), state(static_cast<const state&>(other)) {}

 private:
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Incrementable dereference() const { return this->base(); }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void advance(difference_type n) {
    if constexpr (is_real) {
      origin().steps_taken += n;
      this->base_reference() = detail::count_on(origin().began_at, origin().steps_taken, spacing());
    } else {
      this->base_reference() = detail::count_on(this->base(), n, spacing());
    }
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void increment() {
    if constexpr (by_one && !std::is_arithmetic_v<Incrementable>) {
      ++this->base_reference();
    } else {
      advance(1);
    }
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE void decrement() {
    if constexpr (by_one && !std::is_arithmetic_v<Incrementable>) {
      --this->base_reference();
    } else {
      advance(-1);
    }
  }

  IMPEL_ANY_SIDE
  template <class Other>
  IMPEL_HOST_DEVICE bool equal(const Other& other) const {
    if constexpr (is_real) {
      return distance_to(other) == 0;
    } else {
      return this->base() == other.base();
    }
  }

  IMPEL_ANY_SIDE
  template <class Other>
  IMPEL_HOST_DEVICE difference_type distance_to(const Other& other) const {
    if constexpr (detail::is_narrow_integer<Incrementable>) {
      const auto gap = static_cast<detail::index_t>(static_cast<std::uint64_t>(other.base()) -
                                                    static_cast<std::uint64_t>(this->base()));
      return static_cast<difference_type>(gap / static_cast<detail::index_t>(spacing().value));
    } else if constexpr (is_real) {
      if (other.origin().began_at != origin().began_at) return whole_steps_to(other.base());
      return static_cast<difference_type>(other.origin().steps_taken - origin().steps_taken);
    } else {
      return static_cast<difference_type>((other.base() - this->base()) / spacing().value);
    }
  }

  // Rounding can leave a value that is `n` steps on just short of them, and it still counts as `n`.
  template <class Real>
  IMPEL_HOST_DEVICE difference_type whole_steps_to(Real end) const {
    const auto steps = (end - this->base()) / static_cast<Incrementable>(spacing().value);
    const auto nearest = static_cast<difference_type>(steps + Real(steps < 0 ? -0.5 : 0.5));
    const bool lands =
        detail::count_on(origin().began_at, origin().steps_taken + nearest, spacing()) == end;
    return lands ? nearest : static_cast<difference_type>(steps);
  }

  friend class iterator_core_access;
  friend struct detail::view_maker<counting_iterator>;
  template <class, class, class, class, class>
  friend class counting_iterator;
};

template <class Incrementable>
IMPEL_HOST_DEVICE counting_iterator<Incrementable> make_counting_iterator(Incrementable start) {
  return counting_iterator<Incrementable>(start);
}

/// Yields `start`, `start + stride`, ...
template <class Incrementable, class Step>
IMPEL_HOST_DEVICE auto make_counting_iterator(Incrementable start, Step stride) {
  return counting_iterator<Incrementable, use_default, random_access_traversal_tag, use_default,
                           runtime_value<Step>>(start, {stride});
}

template <auto Step, class Incrementable>
IMPEL_HOST_DEVICE auto make_counting_iterator(Incrementable start) {
  return counting_iterator<Incrementable, use_default, random_access_traversal_tag, use_default,
                           compile_time_value<Step>>(start);
}

template <class T, class System, class Traversal, class Difference, class Stride>
struct detail::view_maker<counting_iterator<T, System, Traversal, Difference, Stride>> {
  IMPEL_ANY_SIDE
  template <side, class Iterator>
  static IMPEL_HOST_DEVICE auto make(const Iterator& iterator) {
    if constexpr (std::is_floating_point_v<T>) {
      return detail::permute_view(
          counted<T, Stride>{iterator.origin().began_at, iterator.spacing()},
          indices{iterator.origin().steps_taken});
    } else {
      return counted<T, Stride>{iterator.base(), iterator.spacing()};
    }
  }
};

IMPEL_NAMESPACE_END
