// A pointer that knows which system its memory belongs to.
#pragma once

#include <iosfwd>

#include "reference.h"

IMPEL_NAMESPACE_BEGIN

/// An address in the memory of the system `Tag`, so that algorithms run there without a policy.
/// `*p` is a `Reference`, by default a proxy that also works from the host. A class derived from
/// this one names itself as `Derived`, and must be constructible from a raw pointer.
template <class Element, class Tag, class Reference = use_default, class Derived = use_default>
class pointer {
  using derived = std::conditional_t<std::is_same_v<Derived, use_default>, pointer, Derived>;

  template <class Other, class OtherTag>
  static constexpr bool converts_from =
      std::is_convertible_v<Other*, Element*>&& std::is_convertible_v<OtherTag, Tag>;

  template <class Other, class OtherTag>
  static constexpr bool casts_from = std::is_void_v<Other> && !converts_from<Other, OtherTag> &&
                                     std::is_convertible_v<OtherTag, Tag>;

  // A raw pointer is of the host's system, and `seq` reaches whatever its caller does.
  template <class Other>
  static constexpr bool converts_from_raw = std::is_same_v<Derived, use_default> &&
                                            (converts_from<Other, host_system_tag> ||
                                             (std::is_convertible_v<Other*, Element*> &&
                                              std::is_same_v<Tag, detail::seq_t>));

  // Any integer is an offset, with no warning about its sign, as for a raw pointer.
  template <class Offset>
  using if_offset = std::enable_if_t<std::is_convertible_v<Offset, std::ptrdiff_t>, int>;

 public:
  using element_type = Element;
  using value_type = std::remove_cv_t<Element>;
  using difference_type = std::ptrdiff_t;
  using raw_pointer = Element*;
  using iterator_category = detail::category_t<Tag, random_access_traversal_tag>;
  using reference =
      std::conditional_t<std::is_void_v<Element>, void,
                         std::conditional_t<std::is_same_v<Reference, use_default>,
                                            impel::reference<Element, derived>, Reference>>;

  pointer() = default;

  IMPEL_HOST_DEVICE constexpr pointer(std::nullptr_t) {}

  template <class Other, std::enable_if_t<converts_from_raw<Other>, int> = 0>
  IMPEL_HOST_DEVICE constexpr pointer(Other* address) : address_(address) {}

  template <class Other, std::enable_if_t<!converts_from_raw<Other>, long> = 0>
  IMPEL_HOST_DEVICE constexpr explicit pointer(Other* address)
      : address_(static_cast<Element*>(address)) {}

  template <class Other, class OtherTag, class R, class D,
            std::enable_if_t<converts_from<Other, OtherTag>, int> = 0>
  IMPEL_HOST_DEVICE constexpr pointer(const pointer<Other, OtherTag, R, D>& other)
      : address_(other.get()) {}

  template <class Other, class OtherTag, class R, class D,
            std::enable_if_t<casts_from<Other, OtherTag>, int> = 0>
  IMPEL_HOST_DEVICE constexpr explicit pointer(const pointer<Other, OtherTag, R, D>& other)
      : address_(static_cast<Element*>(other.get())) {}

  template <class Object>
  IMPEL_HOST_DEVICE static derived pointer_to(Object&& object) {
    return derived(detail::address_of(impel::raw_reference_cast(object)));
  }

  IMPEL_HOST_DEVICE constexpr Element* get() const { return address_; }
  IMPEL_HOST_DEVICE constexpr Element* operator->() const { return address_; }
  IMPEL_HOST_DEVICE constexpr explicit operator bool() const { return address_ != nullptr; }

  IMPEL_HOST_DEVICE reference operator*() const { return (*this)[0]; }

  template <class Offset, if_offset<Offset> = 0>
  IMPEL_HOST_DEVICE reference operator[](Offset i) const {
    if constexpr (std::is_reference_v<reference>) {
      return address_[static_cast<difference_type>(i)];
    } else {
      return reference(*this + i);
    }
  }

  template <class Offset, if_offset<Offset> = 0>
  IMPEL_HOST_DEVICE derived operator+(Offset n) const {
    return derived(address_ + static_cast<difference_type>(n));
  }

  template <class Offset, if_offset<Offset> = 0>
  IMPEL_HOST_DEVICE derived operator-(Offset n) const {
    return derived(address_ - static_cast<difference_type>(n));
  }

  template <class Offset, if_offset<Offset> = 0>
  IMPEL_HOST_DEVICE derived& operator+=(Offset n) {
    address_ += static_cast<difference_type>(n);
    return static_cast<derived&>(*this);
  }

  template <class Offset, if_offset<Offset> = 0>
  IMPEL_HOST_DEVICE derived& operator-=(Offset n) {
    return *this += -static_cast<difference_type>(n);
  }

  IMPEL_HOST_DEVICE derived& operator++() { return *this += 1; }
  IMPEL_HOST_DEVICE derived& operator--() { return *this -= 1; }
  IMPEL_HOST_DEVICE derived operator++(int) { return derived(address_++); }
  IMPEL_HOST_DEVICE derived operator--(int) { return derived(address_--); }

 private:
  Element* address_ = nullptr;
};

template <class E, class T, class R, class D>
IMPEL_HOST_DEVICE auto operator+(std::ptrdiff_t n, const pointer<E, T, R, D>& p) {
  return p + n;
}

// As between raw pointers, the elements must be related. So must the systems.
#define IMPEL_BETWEEN_POINTERS(result, op)                                              \
  template <class E, class T, class R, class D, class E2, class T2, class R2, class D2, \
            class = decltype(std::declval<E*>() op std::declval<E2*>()),                \
            std::enable_if_t<detail::share_memory<T, T2>, int> = 0>                     \
  IMPEL_HOST_DEVICE constexpr result operator op(const pointer<E, T, R, D>& a,          \
                                                 const pointer<E2, T2, R2, D2>& b) {    \
    return a.get() op b.get();                                                          \
  }

#define IMPEL_WITH_NULL(op)                                                                    \
  template <class E, class T, class R, class D>                                                \
  IMPEL_HOST_DEVICE constexpr bool operator op(const pointer<E, T, R, D>& p, std::nullptr_t) { \
    return p.get() op nullptr;                                                                 \
  }                                                                                            \
  template <class E, class T, class R, class D>                                                \
  IMPEL_HOST_DEVICE constexpr bool operator op(std::nullptr_t, const pointer<E, T, R, D>& p) { \
    return p.get() op nullptr;                                                                 \
  }

IMPEL_BETWEEN_POINTERS(std::ptrdiff_t, -)
IMPEL_BETWEEN_POINTERS(bool, ==)
IMPEL_BETWEEN_POINTERS(bool, !=)
IMPEL_BETWEEN_POINTERS(bool, <)
IMPEL_BETWEEN_POINTERS(bool, >)
IMPEL_BETWEEN_POINTERS(bool, <=)
IMPEL_BETWEEN_POINTERS(bool, >=)
IMPEL_WITH_NULL(==)
IMPEL_WITH_NULL(!=)

#undef IMPEL_WITH_NULL
#undef IMPEL_BETWEEN_POINTERS

/// Prints the address, also for a pointer to characters.
template <class Char, class Traits, class E, class T, class R, class D>
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& stream,
                                             const pointer<E, T, R, D>& p) {
  return stream << detail::untyped_address(p);
}

/// The proxy of a system's own `pointer`, such as `cuda::pointer<T>`.
template <class Element, class Tag>
class tagged_reference
    : public reference<Element, pointer<Element, Tag, tagged_reference<Element, Tag>>,
                       tagged_reference<Element, Tag>> {
  using base = reference<Element, impel::pointer<Element, Tag, tagged_reference>, tagged_reference>;

 public:
  using base::base;
  using base::operator=;

  tagged_reference(const tagged_reference&) = default;
  IMPEL_LAUNCHES IMPEL_HOST_DEVICE tagged_reference& operator=(
      const tagged_reference& other) const {
    return base::operator=(static_cast<const base&>(other));
  }
};

namespace detail::reference_swaps {

template <class Element, class Tag, detail::launches = detail::launches{}>
IMPEL_HOST_DEVICE void swap(tagged_reference<Element, Tag> a, tagged_reference<Element, Tag> b) {
  a.swap(b);
}

}  // namespace detail::reference_swaps

IMPEL_NAMESPACE_END

IMPEL_EXPORT_SWAP()

// The class cannot have a member with its own name.
template <class E, class T, class R, class D>
struct std::iterator_traits<impel::pointer<E, T, R, D>> {
  using pointer = impel::pointer<E, T, R, D>;
  using value_type = typename pointer::value_type;
  using difference_type = std::ptrdiff_t;
  using reference = typename pointer::reference;
  using iterator_category = typename pointer::iterator_category;
};
