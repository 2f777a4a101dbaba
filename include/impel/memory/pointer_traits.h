// One interface to raw and fancy pointers.
#pragma once

#include "pointer.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class Pointer, class T>
struct rebind_pointer;

template <class Element, class T>
struct rebind_pointer<Element*, T> {
  using type = T*;
};

/// A further argument of a pointer's template follows the element if it mentions the element.
template <class Argument, class Element, class T>
struct rebind_argument {
  using type = Argument;
};
template <class Element, class T>
struct rebind_argument<Element&, Element, T> {
  using type = std::add_lvalue_reference_t<T>;
};
template <class T>
struct rebind_argument<void, void, T> {
  using type = std::add_lvalue_reference_t<T>;
};
template <template <class...> class Template, class Element, class... Rest, class T>
struct rebind_argument<Template<Element, Rest...>, Element, T> {
  using type = Template<T, Rest...>;
};

template <template <class...> class Pointer, class Element, class T>
struct rebind_pointer<Pointer<Element>, T> {
  using type = Pointer<T>;
};
template <template <class...> class Pointer, class Element, class Tag, class... Rest, class T>
struct rebind_pointer<Pointer<Element, Tag, Rest...>, T> {
  using type = Pointer<T, Tag, typename rebind_argument<Rest, Element, T>::type...>;
};

/// Specialise this for a pointer type that is no template over its element.
template <class Pointer, class = void>
struct pointer_traits {
  using pointer = Pointer;
  using raw_pointer = decltype(std::declval<const Pointer&>().get());
  using element_type = std::remove_pointer_t<raw_pointer>;
  using reference = typename Pointer::reference;
  using difference_type = std::ptrdiff_t;

  template <class T>
  struct rebind {
    using other = typename rebind_pointer<Pointer, T>::type;
  };

  template <class Object>
  IMPEL_HOST_DEVICE static Pointer pointer_to(Object& object) {
    return Pointer(detail::address_of(object));
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE static raw_pointer get(Pointer address) { return address.get(); }
};

template <class Element>
struct pointer_traits<Element*> {
  using pointer = Element*;
  using raw_pointer = Element*;
  using element_type = Element;
  using reference = std::add_lvalue_reference_t<Element>;
  using difference_type = std::ptrdiff_t;

  template <class T>
  struct rebind {
    using other = T*;
  };

  template <class Object>
  IMPEL_HOST_DEVICE static pointer pointer_to(Object& object) {
    return detail::address_of(object);
  }

  IMPEL_HOST_DEVICE static raw_pointer get(pointer address) { return address; }
};

template <class Pointer, class T>
using rebound_pointer_t = typename pointer_traits<Pointer>::template rebind<T>::other;

/// The same address as another kind of pointer, through the raw address.
template <class To, class From>
IMPEL_HOST_DEVICE To pointer_with_address_of(From from) {
  return detail::typed_address<To>(detail::untyped_address(from));
}

}  // namespace detail
IMPEL_NAMESPACE_END
