// From fancy pointers and wrapped references to the raw ones inside them.
#pragma once

#include "iterator_traits.h"

IMPEL_NAMESPACE_BEGIN

/// The address that a raw or fancy pointer holds.
IMPEL_ANY_SIDE
template <class Pointer>
IMPEL_HOST_DEVICE auto raw_pointer_cast(Pointer pointer) {
  if constexpr (std::is_pointer_v<Pointer>) {
    return pointer;
  } else {
    static_assert(detail::is_valid<detail::get_call, Pointer>,
                  "impel: raw_pointer_cast takes a pointer; for a vector pass v.data(), and for an "
                  "iterator pass &*it.");
    return pointer.get();
  }
}

namespace detail {

template <class Reference>
using wrapped_address = std::enable_if_t<
    std::is_same_v<decltype(std::declval<Reference&>().operator&()), typename Reference::pointer>,
    get_call<typename Reference::pointer>>;

/// Whether `T` stands for an element that lives elsewhere, as device_reference does.
template <class T>
inline constexpr bool is_wrapped_reference = is_valid<wrapped_address, T>;

template <class T>
using tuple_length = decltype(std::tuple_size<T>::value);

/// `type` is what `T` unwraps to, and `wraps` says whether that is anything new.
template <class T, class = void>
struct unwrapping {
  static constexpr bool wraps = false;
  using type = T;
};

template <class T>
struct unwrapping<T, std::enable_if_t<is_wrapped_reference<T>>> {
  static constexpr bool wraps = true;
  using type = std::remove_pointer_t<wrapped_address<T>>&;
};

template <template <class...> class Tuple, class... Elements>
struct unwrapping<Tuple<Elements...>, std::enable_if_t<is_valid<tuple_length, Tuple<Elements...>> &&
                                                       !is_wrapped_reference<Tuple<Elements...>>>> {
  static constexpr bool wraps = (unwrapping<Elements>::wraps || ...);
  using type = Tuple<typename unwrapping<Elements>::type...>;
};

// An element of a tuple that is a true reference stays one.
template <class T>
struct unwrapping<T&> {
  static constexpr bool wraps = false;
  using type = T&;
};

/// Whether `Reference` is a wrapped reference, or a tuple that holds one at any depth.
template <class Reference>
inline constexpr bool needs_unwrapping = unwrapping<plain_t<Reference>>::wraps;

template <class Reference>
using raw_reference_t =
    std::conditional_t<needs_unwrapping<Reference>, typename unwrapping<plain_t<Reference>>::type,
                       Reference>;

template <class Reference>
struct raw_reference {
  using type = raw_reference_t<std::conditional_t<needs_unwrapping<Reference>, Reference,
                                                  std::add_lvalue_reference_t<Reference>>>;
};

}  // namespace detail

/// The raw reference inside a wrapped one, such as a device_reference. A tuple is unwrapped element
/// by element, and anything else is passed through.
IMPEL_ANY_SIDE
template <class Reference>
IMPEL_HOST_DEVICE IMPEL_INLINE detail::raw_reference_t<Reference> raw_reference_cast(
    Reference&& reference);

namespace detail {
namespace any_tuple {

// Makes `get<Index>(t)` parse, so that argument-dependent lookup finds each tuple's own.
template <std::size_t>
void get();

IMPEL_ANY_SIDE
template <class Raw, class Tuple, std::size_t... Index>
IMPEL_HOST_DEVICE IMPEL_INLINE Raw unwrap(Tuple& elements, std::index_sequence<Index...> /*all*/) {
  return Raw(impel::raw_reference_cast(get<Index>(elements))...);
}

}  // namespace any_tuple

/// The address of the element that a contiguous iterator is at.
IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE auto to_raw_pointer(const Iterator& iterator) {
  if constexpr (std::is_pointer_v<Iterator>) {
    return iterator;
  } else if constexpr (renames_pointer<Iterator>) {
    return detail::to_raw_pointer(iterator.base());
  } else if constexpr (is_valid<get_call, Iterator>) {
    return iterator.get();
  } else {
    return detail::address_of(impel::raw_reference_cast(*iterator));
  }
}

}  // namespace detail

IMPEL_ANY_SIDE
template <class Reference>
IMPEL_HOST_DEVICE IMPEL_INLINE detail::raw_reference_t<Reference> raw_reference_cast(
    Reference&& reference) {
  using plain = detail::plain_t<Reference>;
  if constexpr (detail::is_wrapped_reference<plain>) {
    return *(&reference).get();
  } else if constexpr (detail::needs_unwrapping<plain>) {
    return detail::any_tuple::unwrap<detail::raw_reference_t<Reference>>(
        reference, std::make_index_sequence<std::tuple_size<plain>::value>{});
  } else {
    return static_cast<Reference&&>(reference);
  }
}

/// The raw pointer to a contiguous iterator's element.
IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE auto unwrap_contiguous_iterator(Iterator iterator) {
  static_assert(is_contiguous_iterator_v<Iterator>,
                "impel: this iterator is not contiguous; use try_unwrap_contiguous_iterator.");
  return detail::to_raw_pointer(iterator);
}

/// A raw pointer if the iterator is contiguous, and else the iterator itself.
IMPEL_ANY_SIDE
template <class Iterator>
IMPEL_HOST_DEVICE auto try_unwrap_contiguous_iterator(Iterator iterator) {
  if constexpr (is_contiguous_iterator_v<Iterator>) {
    return detail::to_raw_pointer(iterator);
  } else {
    return iterator;
  }
}

/// What unwrap_contiguous_iterator and try_unwrap_contiguous_iterator return.
template <class Iterator>
using unwrap_contiguous_iterator_t =
    decltype(impel::unwrap_contiguous_iterator(std::declval<Iterator>()));
template <class Iterator>
using try_unwrap_contiguous_iterator_t =
    decltype(impel::try_unwrap_contiguous_iterator(std::declval<Iterator>()));

IMPEL_NAMESPACE_END
