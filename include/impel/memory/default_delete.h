// The deleters of objects and arrays in the device system's memory.
#pragma once

#include "device_new.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// An array's length, where its destructors need it. Otherwise it takes no room.
template <bool Kept>
class array_length {
 public:
  constexpr explicit array_length(std::size_t n) : n_(n) {}
  constexpr std::size_t size() const { return n_; }

 private:
  std::size_t n_;
};

template <>
class array_length<false> {
 public:
  constexpr explicit array_length(std::size_t /*n*/) {}

 protected:
  static constexpr std::size_t size() { return 0; }
};

IMPEL_KERNELS_BEGIN

template <class T>
void discard_on_device(device_ptr<T> elements, std::size_t n) noexcept {
  using element = std::remove_cv_t<T>;
  if (!elements) return;
  auto* const first = const_cast<element*>(elements.get());
  lifetimes<element, device_system_tag>().discard(first, static_cast<index_t>(n));
  impel::device_free(device_ptr<element>(first));
}

IMPEL_KERNELS_END
}  // namespace detail

/// Destroys one object where it lies, and frees what device_new or device_malloc gave.
template <class T>
struct default_delete {
  using pointer = device_ptr<T>;

  default_delete() = default;

  template <class U, std::enable_if_t<std::is_convertible_v<U*, T*>, int> = 0>
  constexpr default_delete(const default_delete<U>& /*other*/) noexcept {}

  IMPEL_LAUNCHES void operator()(pointer object) const noexcept {
    detail::discard_on_device(object, 1);
  }
};

/// The same for an array of `n` elements.
template <class T>
struct default_delete<T[]> : detail::array_length<!std::is_trivially_destructible_v<T>> {
  using pointer = device_ptr<T>;

  constexpr default_delete(std::size_t n = 0) noexcept : default_delete::array_length(n) {}

  template <class U, std::enable_if_t<std::is_convertible_v<U (*)[], T (*)[]>, int> = 0>
  constexpr default_delete(const default_delete<U[]>& other) noexcept
      : default_delete::array_length(other) {}

  IMPEL_LAUNCHES void operator()(pointer elements) const noexcept {
    detail::discard_on_device(elements, this->size());
  }
};

IMPEL_NAMESPACE_END
