// Builds a whole iterator from a few core operations.
#pragma once

#include "../core/optional_storage.h"
#include "lasting.h"

IMPEL_NAMESPACE_BEGIN

/// Befriend this class to keep an iterator's core operations private.
class iterator_core_access {
 public:
  IMPEL_ANY_SIDE
  template <class Iterator>
  static IMPEL_HOST_DEVICE typename Iterator::reference dereference(const Iterator& iterator) {
    return iterator.dereference();
  }

  /// Impel's adaptors reach another position without a copy of themselves to refer into.
  IMPEL_ANY_SIDE
  template <class Iterator>
  static IMPEL_HOST_DEVICE auto dereference_at(const Iterator& iterator, detail::index_t n)
      -> decltype(iterator.element_after(n)) {
    return iterator.element_after(n);
  }

  IMPEL_ANY_SIDE
  template <class Iterator>
  static IMPEL_HOST_DEVICE void increment(Iterator& iterator) {
    iterator.increment();
  }

  IMPEL_ANY_SIDE
  template <class Iterator>
  static IMPEL_HOST_DEVICE void decrement(Iterator& iterator) {
    iterator.decrement();
  }

  IMPEL_ANY_SIDE
  template <class Iterator>
  static IMPEL_HOST_DEVICE void advance(Iterator& iterator, typename Iterator::difference_type n) {
    iterator.advance(n);
  }

  IMPEL_ANY_SIDE
  template <class Left, class Right>
  static IMPEL_HOST_DEVICE bool equal(const Left& left, const Right& right) {
    if constexpr (asks_right<Left, Right>) {
      return right.equal(left);
    } else {
      return left.equal(right);
    }
  }

  /// `left - right`.
  IMPEL_ANY_SIDE
  template <class Left, class Right>
  static IMPEL_HOST_DEVICE typename Left::difference_type distance_from(const Left& left,
                                                                        const Right& right) {
    using difference = typename Left::difference_type;
    if constexpr (std::is_same_v<Left, Right> || asks_right<Left, Right>) {
      return static_cast<difference>(right.distance_to(left));
    } else {
      return static_cast<difference>(-left.distance_to(right));
    }
  }

 private:
  // Of an iterator and its const form, only the const one can take the other as an argument.
  template <class Left, class Right>
  static constexpr bool asks_right = std::conjunction_v<std::negation<std::is_same<Left, Right>>,
                                                        std::is_convertible<Left, Right>>;
};

namespace detail {

/// The base through which the comparisons find any facade, whatever its other arguments.
template <class Derived>
struct facade_of {};

template <class Derived>
IMPEL_HOST_DEVICE const Derived& iterator_behind(const facade_of<Derived>& facade) {
  return static_cast<const Derived&>(facade);
}

template <class Iterator>
using facade_behind = decltype(detail::iterator_behind(std::declval<const Iterator&>()));

// A class derived from an adaptor may change anything.
template <class Iterator>
using adaptors_element =
    std::enable_if_t<std::is_base_of_v<facade_of<Iterator>, Iterator>,
                     decltype(iterator_core_access::dereference_at(std::declval<Iterator&>(), 0))>;

template <class Iterator>
using subscript_gives_reference =
    std::enable_if_t<!is_valid<facade_behind, Iterator> && !std::is_pointer_v<Iterator> &&
                     std::is_reference_v<subscripted_t<Iterator>> &&
                     std::is_same_v<subscripted_t<Iterator>, dereferenced_t<Iterator>>>;

template <class Iterator>
constexpr auto element_type() {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return type_box<reference_t<Iterator>>{};
  } else if constexpr (is_valid<adaptors_element, Iterator>) {
    return type_box<adaptors_element<Iterator>>{};
  } else if constexpr (is_valid<subscript_gives_reference, Iterator>) {
    return type_box<subscripted_t<Iterator>>{};
  } else if constexpr (std::is_same_v<lasting_t<Iterator>, dereferenced_t<Iterator>> &&
                       !std::is_void_v<reference_t<Iterator>>) {
    return type_box<reference_t<Iterator>>{};
  } else {
    return type_box<lasting_t<Iterator>>{};
  }
}

template <class Iterator>
using element_at_t = typename decltype(detail::element_type<Iterator>())::type;

/// The element `n` places after `iterator`, which lasts as long as `iterator` does.
IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE IMPEL_INLINE element_at_t<Iterator> element_at(const Iterator& iterator,
                                                                 index_t n) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return *(iterator + static_cast<difference_t<Iterator>>(n));
  } else if constexpr (is_valid<adaptors_element, Iterator>) {
    return iterator_core_access::dereference_at(iterator, n);
  } else if constexpr (is_valid<subscript_gives_reference, Iterator>) {
    return const_cast<Iterator&>(iterator)[static_cast<difference_t<Iterator>>(n)];
  } else {
    Iterator place = impel::next(iterator, n);
    return detail::lasting(place);
  }
}

/// The argument of a facade's `[]`. It holds the moved iterator until the caller's full expression
/// ends, so `it[n]` lasts as `*(it + n)` does.
template <class Iterator>
class subscript {
  using difference = typename Iterator::difference_type;

 public:
  IMPEL_ANY_SIDE
  template <class Number, std::enable_if_t<std::is_convertible_v<Number, difference>, int> = 0>
  // NOLINTNEXTLINE(google-explicit-constructor,bugprone-forwarding-reference-overload)
  IMPEL_HOST_DEVICE subscript(Number n) : n_(static_cast<difference>(n)) {}

  subscript(const subscript&) = delete;
  subscript& operator=(const subscript&) = delete;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE const Iterator& after(const Iterator& start) {
    iterator_core_access::advance(place_.set(start), n_);
    return *place_;
  }

 private:
  difference n_;
  optional_storage<Iterator> place_;
};

/// Whether `it[n]` needs a `subscript` to keep its iterator.
template <class Iterator, class Reference = typename Iterator::reference>
constexpr bool keeps_subscript() {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return false;
  } else if constexpr (is_valid<adaptors_element, Iterator>) {
    return !std::is_same_v<adaptors_element<Iterator>, Reference>;
  } else {
    return std::is_reference_v<Reference> || std::is_class_v<Reference>;
  }
}

template <class Left, class Right>
IMPEL_HOST_DEVICE typename Left::difference_type operator-(const facade_of<Left>& left,
                                                           const facade_of<Right>& right) {
  return iterator_core_access::distance_from(detail::iterator_behind(left),
                                             detail::iterator_behind(right));
}

template <class Left, class Right>
IMPEL_HOST_DEVICE bool operator==(const facade_of<Left>& left, const facade_of<Right>& right) {
  return iterator_core_access::equal(detail::iterator_behind(left), detail::iterator_behind(right));
}

template <class Left, class Right>
IMPEL_HOST_DEVICE bool operator!=(const facade_of<Left>& left, const facade_of<Right>& right) {
  return !iterator_core_access::equal(detail::iterator_behind(left),
                                      detail::iterator_behind(right));
}

template <class Left, class Right>
IMPEL_HOST_DEVICE bool operator<(const facade_of<Left>& left, const facade_of<Right>& right) {
  return left - right < 0;
}

template <class Left, class Right>
IMPEL_HOST_DEVICE bool operator>(const facade_of<Left>& left, const facade_of<Right>& right) {
  return left - right > 0;
}

template <class Left, class Right>
IMPEL_HOST_DEVICE bool operator<=(const facade_of<Left>& left, const facade_of<Right>& right) {
  return left - right <= 0;
}

template <class Left, class Right>
IMPEL_HOST_DEVICE bool operator>=(const facade_of<Left>& left, const facade_of<Right>& right) {
  return left - right >= 0;
}

IMPEL_ANY_SIDE
template <class Derived>
IMPEL_HOST_DEVICE Derived operator+(typename Derived::difference_type n,
                                    const facade_of<Derived>& iterator) {
  return detail::iterator_behind(iterator) + n;
}

}  // namespace detail

/// Gives `Derived` every iterator operator. `Derived` supplies `dereference()`, `equal(other)` and
/// `increment()`; to be bidirectional, `decrement()`; for random access, `advance(n)` and
/// `distance_to(other)`.
template <class Derived, class Value, class System, class Traversal, class Reference,
          class Difference = std::ptrdiff_t>
class iterator_facade : public detail::facade_of<Derived> {
  using element_address = std::conditional_t<std::is_lvalue_reference_v<Reference>,
                                             std::remove_reference_t<Reference>*, void>;

 public:
  using value_type = std::remove_const_t<Value>;
  using reference = Reference;
  using pointer = std::conditional_t<IMPEL_DROP_IN != 0, void, element_address>;  // As Thrust's.
  using difference_type = Difference;
  using iterator_category = std::conditional_t<std::is_base_of_v<no_traversal_tag, Traversal>,
                                               detail::category_t<System, Traversal>, Traversal>;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE reference operator*() const {
    return iterator_core_access::dereference(self());
  }

  /// Only for iterators whose reference is a true one.
  template <class Address = element_address, std::enable_if_t<!std::is_void_v<Address>, int> = 0>
  IMPEL_HOST_DEVICE Address operator->() const {
    return __builtin_addressof(**this);
  }

  IMPEL_ANY_SIDE
  template <class Self = Derived, bool Keeps = detail::keeps_subscript<Self>()>
  IMPEL_HOST_DEVICE reference
  operator[](std::conditional_t<Keeps, detail::subscript<Self>&&, difference_type> n) const {
    if constexpr (Keeps) {
      return iterator_core_access::dereference(n.after(self()));
    } else if constexpr (detail::is_valid<detail::adaptors_element, Self>) {
      return iterator_core_access::dereference_at(self(), n);
    } else {
      return *(*this + n);
    }
  }

  IMPEL_HOST_DEVICE Derived& operator++() {
    iterator_core_access::increment(self());
    return self();
  }

  IMPEL_HOST_DEVICE Derived& operator--() {
    iterator_core_access::decrement(self());
    return self();
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Derived operator++(int) {
    Derived before(self());
    ++*this;
    return before;
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Derived operator--(int) {
    Derived before(self());
    --*this;
    return before;
  }

  IMPEL_HOST_DEVICE Derived& operator+=(difference_type n) {
    iterator_core_access::advance(self(), n);
    return self();
  }

  IMPEL_HOST_DEVICE Derived& operator-=(difference_type n) {
    return *this += static_cast<difference_type>(-n);
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Derived operator+(difference_type n) const {
    Derived moved(self());
    iterator_core_access::advance(moved, n);
    return moved;
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE Derived operator-(difference_type n) const {
    return *this + static_cast<difference_type>(-n);
  }

 protected:
  using iterator_facade_ = iterator_facade;

 private:
  IMPEL_HOST_DEVICE Derived& self() { return static_cast<Derived&>(*this); }
  IMPEL_HOST_DEVICE const Derived& self() const { return static_cast<const Derived&>(*this); }
};

IMPEL_NAMESPACE_END
