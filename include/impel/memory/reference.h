// A proxy for one element, which the host can use even when the element is on a GPU.
#pragma once

#include <iosfwd>

#include "../core/swap.h"
#include "../iterator/iterator_traits.h"
#include "../iterator/raw_cast.h"
#include "detail/element_access.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// An operand's type, or its element's if it is a reference of this kind too.
template <class Operand>
using operand_value_t =
    plain_t<std::conditional_t<is_wrapped_reference<Operand>, raw_reference_t<Operand>, Operand>>;

template <class System, class Other>
inline constexpr bool share_memory = !std::is_same_v<common_system_t<System, Other>, mixed_systems>;

}  // namespace detail

/// Stands for the element at a `Pointer`. Assignment writes the element; it never rebinds.
/// On the host of a GPU system, each read or write is a copy and a wait on the default stream.
/// A class derived from this one names itself as `Derived`.
template <class Element, class Pointer, class Derived = use_default>
class reference {
  using derived = std::conditional_t<std::is_same_v<Derived, use_default>, reference, Derived>;

  // Looking up an operator for a pointer to void or to an array also instantiates its proxy.
  using value = std::conditional_t<std::is_void_v<Element> || std::is_array_v<Element>,
                                   detail::no_view, std::remove_cv_t<Element>>;

 public:
  using pointer = Pointer;
  using value_type = std::remove_cv_t<Element>;

  IMPEL_HOST_DEVICE explicit reference(const Pointer& address) : address_(address) {}

  reference(const reference&) = default;

  template <class OtherElement, class OtherPointer, class OtherDerived,
            std::enable_if_t<std::is_convertible_v<OtherPointer, Pointer>, int> = 0>
  IMPEL_HOST_DEVICE reference(const reference<OtherElement, OtherPointer, OtherDerived>& other)
      : address_(&other) {}

  IMPEL_LAUNCHES IMPEL_HOST_DEVICE derived& operator=(const value& source) const {
    static_assert(!std::is_const_v<Element>, "impel: this reference is to a const element.");
    detail::write_element<iterator_system_t<Pointer>>(address_.get(), source);
    return static_cast<derived&>(const_cast<reference&>(*this));
  }

  IMPEL_LAUNCHES IMPEL_HOST_DEVICE derived& operator=(const reference& other) const {
    return *this = other.operator value();
  }

  IMPEL_ANY_SIDE
  template <class OtherElement, class OtherPointer, class OtherDerived,
            detail::launches = detail::launches{}>
  IMPEL_HOST_DEVICE derived& operator=(
      const reference<OtherElement, OtherPointer, OtherDerived>& other) const {
    return *this = static_cast<value>(other.operator std::remove_cv_t<OtherElement>());
  }

  IMPEL_HOST_DEVICE operator value() const {
    return detail::read_element<iterator_system_t<Pointer>, value>(address_.get());
  }

  IMPEL_HOST_DEVICE Pointer operator&() const { return address_; }

  /// Exchanges the two elements.
  IMPEL_ANY_SIDE
  IMPEL_LAUNCHES IMPEL_HOST_DEVICE void swap(const derived& other) const {
    const value held = *this;
    *this = other.operator value();
    static_cast<const reference&>(other) = held;
  }

// The arithmetic is in the operand's own type, as for a raw reference, which is the caller's
// choice.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#define IMPEL_UPDATE(op)                                                                      \
  IMPEL_ANY_SIDE                                                                              \
  template <class Operand,                                                                    \
            class = decltype(std::declval<detail::when_used_t<value, Operand>&>()             \
                                 op std::declval<const detail::operand_value_t<Operand>&>()), \
            detail::launches = detail::launches{}>                                            \
  IMPEL_HOST_DEVICE derived& operator op(const Operand& operand) const {                      \
    const detail::operand_value_t<Operand>& read = operand;                                   \
    value element = *this;                                                                    \
    element op read;                                                                          \
    return *this = element;                                                                   \
  }                                                                                           \
  IMPEL_ANY_SIDE                                                                              \
  IMPEL_LAUNCHES IMPEL_HOST_DEVICE derived& operator op(const value& operand) const {         \
    value element = *this;                                                                    \
    element op operand;                                                                       \
    return *this = element;                                                                   \
  }

#define IMPEL_STEP(op)                                            \
  IMPEL_ANY_SIDE                                                  \
  IMPEL_LAUNCHES IMPEL_HOST_DEVICE derived& operator op() const { \
    value element = *this;                                        \
    op element;                                                   \
    return *this = element;                                       \
  }                                                               \
  IMPEL_ANY_SIDE                                                  \
  IMPEL_LAUNCHES IMPEL_HOST_DEVICE value operator op(int) const { \
    value element = *this;                                        \
    value before = element op;                                    \
    *this = element;                                              \
    return before;                                                \
  }

  IMPEL_UPDATE(+=)
  IMPEL_UPDATE(-=)
  IMPEL_UPDATE(*=)
  IMPEL_UPDATE(/=)
  IMPEL_UPDATE(%=)
  IMPEL_UPDATE(<<=)
  IMPEL_UPDATE(>>=)
  IMPEL_UPDATE(&=)
  IMPEL_UPDATE(|=)
  IMPEL_UPDATE(^=)
  IMPEL_STEP(++)
  IMPEL_STEP(--)

#undef IMPEL_STEP
#undef IMPEL_UPDATE
#pragma GCC diagnostic pop

 private:
  Pointer address_;
};

namespace detail::reference_swaps {

template <class OtherElement, class OtherPointer, detail::launches = detail::launches{}>
IMPEL_HOST_DEVICE void swap(reference<OtherElement, OtherPointer> a,
                            reference<OtherElement, OtherPointer> b) {
  a.swap(b);
}

}  // namespace detail::reference_swaps

// Two proxies would convert to their elements for most operators, but not for a template, such as
// a tuple's.
#define IMPEL_BETWEEN_REFERENCES(op)                                                            \
  IMPEL_ANY_SIDE                                                                                \
  template <class E, class Pointer, class D, class E2, class Pointer2, class D2,                \
            std::enable_if_t<(std::is_class_v<E> || std::is_class_v<E2>)&&detail::share_memory< \
                                 iterator_system_t<Pointer>, iterator_system_t<Pointer2>>,      \
                             int> = 0,                                                          \
            class Result = decltype(std::declval<const E&>() op std::declval<const E2&>()),     \
            std::enable_if_t<std::is_same_v<Result, bool>, int> = 0>                            \
  IMPEL_HOST_DEVICE bool operator op(const reference<E, Pointer, D>& a,                         \
                                     const reference<E2, Pointer2, D2>& b) {                    \
    const E left = a.operator std::remove_cv_t<E>();                                            \
    const E2 right = b.operator std::remove_cv_t<E2>();                                         \
    return left op right;                                                                       \
  }

IMPEL_BETWEEN_REFERENCES(==)
IMPEL_BETWEEN_REFERENCES(!=)
IMPEL_BETWEEN_REFERENCES(<)
IMPEL_BETWEEN_REFERENCES(>)
IMPEL_BETWEEN_REFERENCES(<=)
IMPEL_BETWEEN_REFERENCES(>=)

#undef IMPEL_BETWEEN_REFERENCES

/// Prints the element.
template <class Char, class Traits, class OtherElement, class OtherPointer, class OtherDerived>
auto operator<<(std::basic_ostream<Char, Traits>& stream,
                const reference<OtherElement, OtherPointer, OtherDerived>& element)
    -> decltype(stream << std::declval<const OtherElement&>()) {
  return stream << element.operator std::remove_cv_t<OtherElement>();
}

IMPEL_NAMESPACE_END

IMPEL_EXPORT_SWAP()
