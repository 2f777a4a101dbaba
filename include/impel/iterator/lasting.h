// Elements that outlive the iterator that gave them.
//
// `*it` may refer into `it` itself, as that of a counting iterator may, or be a proxy that points
// back at it. Whoever dereferences an iterator of its own making hands on what `lasting` gives.
#pragma once

#include "../core/tuple.h"
#include "advance.h"
#include "box.h"
#include "raw_cast.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Iterator>
using dereferenced_t = decltype(*std::declval<Iterator&>());

/// An `Owner` that is more aligned than a `T` has another member, as a list's iterator does.
template <class Owner, class T>
inline constexpr bool has_room_for =
    !std::is_empty_v<Owner> &&
    sizeof(T) + (alignof(Owner) > alignof(T) ? alignof(Owner) : 0) <= sizeof(Owner);

/// Whether an `Owner` may have a `T` among its members, or in memory that it frees.
template <class Owner, class T>
struct can_hold
    : std::bool_constant<!std::is_trivially_destructible_v<Owner> ||
                         (std::is_trivially_destructible_v<T> && has_room_for<Owner, T>)> {};

/// Whether a reference to a `T` may point into an `Owner`, and a copy can stand in for it.
template <class Owner, class T>
using copies_out_of =
    std::conjunction<std::is_object<T>, can_hold<Owner, T>, std::negation<std::is_polymorphic<T>>,
                     std::is_copy_constructible<T>>;

/// Whether a proxy is known to need nothing of the iterator that made it.
template <class Proxy>
inline constexpr bool stands_alone =
    std::is_empty_v<Proxy> || is_wrapped_reference<Proxy> || is_valid<bit_proxy_members, Proxy>;

template <class Iterator>
struct kept_iterator {
  box<Iterator, true> kept_place;
};

/// Stands in for an element that cannot be derived from.
template <class Iterator>
struct kept_conversion : kept_iterator<Iterator> {
  using value =
      std::conditional_t<std::is_void_v<value_t<Iterator>>, use_default, value_t<Iterator>>;

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE operator value() const {  // NOLINT(google-explicit-constructor)
    return *this->kept_place.held;
  }
};

template <class Iterator, class Proxy>
struct kept_proxy : kept_iterator<Iterator>, Proxy {
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit kept_proxy(const kept_iterator<Iterator>& place)
      : kept_iterator<Iterator>(place), Proxy(*kept_iterator<Iterator>::kept_place.held) {}
};

template <class Iterator, class Proxy = plain_t<dereferenced_t<Iterator>>>
using kept_base = std::conditional_t<!std::is_class_v<Proxy> || std::is_final_v<Proxy> ||
                                         !std::is_constructible_v<Proxy, dereferenced_t<Iterator>>,
                                     kept_conversion<Iterator>, kept_proxy<Iterator, Proxy>>;

/// An iterator's proxy, together with the iterator.
template <class Iterator>
struct kept : kept_base<Iterator> {
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE explicit kept(const Iterator& place)
      : kept_base<Iterator>{kept_iterator<Iterator>{place}} {}
  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE kept(const kept& other) : kept(other.kept_place.held) {}
  IMPEL_ANY_SIDE
  ~kept() = default;

  // NOLINTBEGIN(*-assign*,cert-oop54-cpp): assigning to a proxy writes to its element.
  IMPEL_ANY_SIDE
  template <class T, std::enable_if_t<!std::is_same_v<plain_t<T>, kept>, int> = 0,
            class = decltype(std::declval<dereferenced_t<Iterator>>() = std::declval<T>())>
  IMPEL_HOST_DEVICE const kept& operator=(T&& source) const {
    *this->kept_place.held = static_cast<T&&>(source);
    return *this;
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE const kept& operator=(const kept& other) const {
    if constexpr (std::is_void_v<value_t<Iterator>>) {
      *this->kept_place.held = *other.kept_place.held;
    } else {
      // A proxy's own assignment may only rebind it.
      const value_t<Iterator> read = *other.kept_place.held;
      *this->kept_place.held = read;
    }
    return *this;
  }
  // NOLINTEND(*-assign*,cert-oop54-cpp)
};

IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE void swap(kept<Iterator> a, kept<Iterator> b) {
  using proxy = std::remove_reference_t<dereferenced_t<Iterator>>;
  if constexpr (is_valid<swapping::own_swap_t, proxy&, proxy&> ||
                is_valid<swapping::own_swap_t, proxy, proxy>) {
    detail::swap_values(*a.kept_place.held, *b.kept_place.held);
  } else {
    const value_t<Iterator> held = *a.kept_place.held;
    a = b;
    b = held;
  }
}

template <class Iterator>
inline constexpr bool stands_alone<kept<Iterator>> = true;

template <class Iterator>
using subscripted_t = decltype(std::declval<Iterator&>()[difference_t<Iterator>{}]);

template <class Iterator>
using subscript_refers = std::enable_if_t<std::is_reference_v<subscripted_t<Iterator>>>;

/// Whether an iterator that can jump has no `[]` to say that references outlive it.
template <class Iterator>
using withholds_subscript =
    std::enable_if_t<is_random_access<Iterator> && !is_valid<subscript_refers, Iterator> &&
                     std::is_reference_v<dereferenced_t<Iterator>>>;

template <class Iterator, class Element, class Value>
constexpr auto lasting_type();

template <class Iterator, class Element, class Value>
using lasting_as = typename decltype(detail::lasting_type<Iterator, Element, Value>())::type;

/// A tuple lasts if its members do.
template <class Iterator, class Tuple, class Value>
struct lasting_members : type_box<Tuple> {};

template <class Iterator, template <class...> class Tuple, class... Elements,
          template <class...> class ValueTuple, class... Values>
struct lasting_members<Iterator, Tuple<Elements...>, ValueTuple<Values...>>
    : std::conditional<(std::is_same_v<lasting_as<Iterator, Elements, Values>, kept<Iterator>> ||
                        ...),
                       kept<Iterator>, Tuple<lasting_as<Iterator, Elements, Values>...>> {};

/// What can stand for an `Element` of `Iterator`, which holds a `Value`, once the iterator is gone.
template <class Iterator, class Element, class Value>
constexpr auto lasting_type() {
  using plain = plain_t<Element>;
  constexpr bool is_value = std::is_same_v<plain, std::remove_cv_t<Value>>;
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return type_box<Element>{};
  } else if constexpr (!std::is_reference_v<Element>) {
    if constexpr (tuples::listed_size<plain> >= 0 &&
                  tuples::listed_size<plain> == tuples::listed_size<Value>) {
      return lasting_members<Iterator, plain, Value>{};
    } else if constexpr (is_value || !std::is_class_v<plain> || tuples::arity<plain> >= 0) {
      return type_box<Element>{};
    } else {
      return std::conditional<stands_alone<plain>, Element, kept<Iterator>>{};
    }
  } else if constexpr (is_wrapped_reference<plain>) {
    return type_box<plain>{};
  } else if constexpr (std::is_class_v<plain> && (!is_value || std::is_same_v<plain, Iterator>)) {
    return std::conditional<can_hold<Iterator, plain>::value, kept<Iterator>, Element>{};
  } else if constexpr (std::is_const_v<std::remove_reference_t<Element>>) {
    return std::conditional<copies_out_of<Iterator, plain>::value, plain, Element>{};
  } else if constexpr (is_valid<withholds_subscript, Iterator>) {
    return std::conditional<copies_out_of<Iterator, plain>::value, kept<Iterator>, Element>{};
  } else {
    return type_box<Element>{};  // It can be written, so it lies in memory.
  }
}

/// `*iterator` in a form that outlives `iterator`: itself, a copy, or a `kept` proxy.
template <class Iterator>
using lasting_t = lasting_as<Iterator, dereferenced_t<Iterator>, value_t<Iterator>>;

IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE IMPEL_INLINE lasting_t<Iterator> lasting(Iterator& iterator) {
  if constexpr (std::is_same_v<lasting_t<Iterator>, kept<Iterator>>) {
    return kept<Iterator>(iterator);
  } else {
    return static_cast<lasting_t<Iterator>>(*iterator);
  }
}

}  // namespace detail
IMPEL_NAMESPACE_END
