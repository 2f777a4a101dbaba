// Room for one value that may be absent. It copies trivially when the value does.
#pragma once

#include "traits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

template <class T, bool Trivial = std::is_trivially_copyable_v<T>&& is_plain_bytes<T>>
struct optional_storage {
  union {
    char nothing;
    T held;
  };
  bool engaged = false;

  IMPEL_HOST_DEVICE constexpr optional_storage() : nothing() {}

  IMPEL_ANY_SIDE
  template <class... Args>
  IMPEL_HOST_DEVICE constexpr explicit optional_storage(std::in_place_t /*tag*/, Args&&... args)
      : held(static_cast<Args&&>(args)...), engaged(true) {}

  IMPEL_HOST_DEVICE constexpr void clear() { engaged = false; }
};

template <class T>
struct optional_storage<T, false> {
  union {
    char nothing;
    T held;
  };
  bool engaged = false;

 private:
  // In place of the storage itself, this turns a copying member into one that nothing can call.
  struct uncopyable;
  using copy_source =
      std::conditional_t<std::is_copy_constructible_v<T>, optional_storage, uncopyable>;

 public:
  IMPEL_HOST_DEVICE optional_storage() : nothing() {}

  template <class... Args>
  IMPEL_HOST_DEVICE explicit optional_storage(std::in_place_t /*tag*/, Args&&... args) : nothing() {
    fill(static_cast<Args&&>(args)...);
  }

  IMPEL_HOST_DEVICE optional_storage(const copy_source& other) : nothing() {
    if (other.engaged) fill(other.held);
  }

  IMPEL_HOST_DEVICE optional_storage(optional_storage&& other) noexcept(
      std::is_nothrow_move_constructible_v<T>)
      : nothing() {
    if (other.engaged) fill(std::move(other.held));
  }

  IMPEL_HOST_DEVICE optional_storage& operator=(const copy_source& other) {
    return take(other.engaged, other.held);
  }

  IMPEL_HOST_DEVICE optional_storage& operator=(optional_storage&& other) noexcept(
      std::is_nothrow_move_constructible_v<T>&& std::is_nothrow_move_assignable_v<T>) {
    return take(other.engaged, std::move(other.held));
  }

  IMPEL_ANY_SIDE
  IMPEL_HOST_DEVICE ~optional_storage() { clear(); }

  IMPEL_HOST_DEVICE void clear() {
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
  IMPEL_HOST_DEVICE optional_storage& take(bool present, Value&& value) {
    if (!present) {
      clear();
    } else if (engaged) {
      held = static_cast<Value&&>(value);
    } else {
      fill(static_cast<Value&&>(value));
    }
    return *this;
  }
};

}  // namespace detail
IMPEL_NAMESPACE_END
