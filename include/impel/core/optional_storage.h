// Room for one value that may be absent, for code that also runs in kernels.
#pragma once

#include "traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// The union and the flag, which is all that a `T` of plain bytes needs.
template <class T, bool Trivial = std::is_trivially_copyable_v<T>&& is_plain_bytes<T>>
struct optional_members {
  union {
    char nothing;
    T held;
  };
  bool engaged = false;

  IMPEL_HOST_DEVICE constexpr optional_members() : nothing() {}

  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE constexpr explicit optional_members(std::in_place_t /*tag*/, Args&&... args)
      : held(static_cast<Args&&>(args)...), engaged(true) {}

  IMPEL_HOST_DEVICE constexpr void reset() { engaged = false; }
};

template <class T>
struct optional_members<T, false> {
  union {
    char nothing;
    T held;
  };
  bool engaged = false;

 private:
  // In place of the storage itself, this turns a copying member into one that nothing can call.
  struct uncopyable;
  using copy_source =
      std::conditional_t<std::is_copy_constructible_v<T>, optional_members, uncopyable>;

 public:
  IMPEL_HOST_DEVICE optional_members() : nothing() {}

  template <class... Args>
  IMPEL_HOST_DEVICE explicit optional_members(std::in_place_t /*tag*/, Args&&... args) : nothing() {
    fill(static_cast<Args&&>(args)...);
  }

  IMPEL_HOST_DEVICE optional_members(const copy_source& other) : nothing() {
    if (other.engaged) fill(other.held);
  }

  IMPEL_HOST_DEVICE optional_members(optional_members&& other) noexcept(
      std::is_nothrow_move_constructible_v<T>)
      : nothing() {
    if (other.engaged) fill(std::move(other.held));
  }

  IMPEL_HOST_DEVICE optional_members& operator=(const copy_source& other) {
    return take(other.engaged, other.held);
  }

  IMPEL_HOST_DEVICE optional_members& operator=(optional_members&& other) noexcept(
      std::is_nothrow_move_constructible_v<T>&& std::is_nothrow_move_assignable_v<T>) {
    return take(other.engaged, std::move(other.held));
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE ~optional_members() { reset(); }

  IMPEL_HOST_DEVICE void reset() {
    if (engaged) detail::destroy(__builtin_addressof(held));
    engaged = false;
  }

 private:
  template <class... Args>
  IMPEL_HOST_DEVICE void fill(Args&&... args) {
    detail::construct(__builtin_addressof(held), static_cast<Args&&>(args)...);
    engaged = true;
  }

  IMPEL_ANY_SIDE
  template <class Value>
  IMPEL_HOST_DEVICE optional_members& take(bool present, Value&& value) {
    if (!present) {
      reset();
    } else if (engaged) {
      held = static_cast<Value&&>(value);
    } else {
      fill(static_cast<Value&&>(value));
    }
    return *this;
  }
};

/// It copies trivially when a `T` does.
template <class T>
struct optional_storage : optional_members<T> {
  using optional_members<T>::optional_members;

  /// The arguments must not refer to the present contents.
  template <class... Args>
  IMPEL_HOST_DEVICE T& set(Args&&... args) {
    this->reset();
    detail::construct(__builtin_addressof(this->held), static_cast<Args&&>(args)...);
    this->engaged = true;
    return this->held;
  }

  IMPEL_HOST_DEVICE explicit operator bool() const { return this->engaged; }
  IMPEL_HOST_DEVICE T& operator*() { return this->held; }
};

/// The same without the flag, for a `T` of plain bytes whose owner knows whether it was set.
template <class T>
union bare_optional {
  T value;
  unsigned char unset[sizeof(T)];

  // Zeros, since idle lanes shuffle it too, and compilers exploit a read of unset memory.
  IMPEL_HOST_DEVICE bare_optional() : unset{} {}
  bare_optional(const bare_optional&) = default;

  // T's own assignment is the user's code, which must not see an unset value.
  IMPEL_HOST_DEVICE IMPEL_INLINE bare_optional& operator=(const bare_optional& other) {
    detail::construct(this, bare_optional(other));
    return *this;
  }

  template <class Value>
  IMPEL_DEVICE IMPEL_INLINE void set(Value&& from) {
    const T made(static_cast<Value&&>(from));
    detail::construct(__builtin_addressof(value), made);
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
