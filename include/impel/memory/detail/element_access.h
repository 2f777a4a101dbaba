// Reading and writing one element of any system, from either side.
#pragma once

#include "plain_memory.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
IMPEL_KERNELS_BEGIN

/// The bytes of a GPU's element, on the host. No constructor or destructor runs for them.
template <class Tag, class T>
class fetched {
 public:
  explicit fetched(const T* address) {
    detail::run_now<own_tag_t<Tag>>(
        [&](auto& context) { context.fetch(image_.bytes, address, sizeof(T)); });
  }

  T& element() { return *std::launder(reinterpret_cast<T*>(image_.bytes)); }

 private:
  image_of<T> image_;
};

template <class T>
T made_by_assignment(const T& source) {
  T result;
  result = source;
  return result;
}

template <class Tag, class T>
T read_from_gpu(const T* address) {
  fetched<Tag, T> copy(address);
  // As in Thrust, reading an element does not run its copy constructor.
  if constexpr (!is_plain_bytes<T> && std::is_default_constructible_v<T> &&
                std::is_copy_assignable_v<T>) {
    return detail::made_by_assignment<T>(copy.element());
  } else {
    return static_cast<const T&>(copy.element());
  }
}

template <class Tag, class T>
void store_bytes(T* address, const T& value) {
  detail::transfer_now<own_tag_t<Tag>>(__builtin_addressof(value), sizeof(T), address);
}

// The result type is deduced so that asking for it instantiates the body, and with it the kernel.
template <class Tag, class T>
auto write_to_gpu(T* address, const T& value) {
  if constexpr (assigns_bytes<T>) {
    detail::store_bytes<Tag>(address, value);
  } else if constexpr (is_plain_bytes<T>) {
    fetched<Tag, T> copy(address);
    copy.element() = value;
    detail::store_bytes<Tag>(address, copy.element());
  } else {
    detail::copy_now<own_tag_t<Tag>>(repeated<T>{value}, 1, address);
  }
}

IMPEL_ANY_SIDE
template <class Tag, class T>
IMPEL_HOST_DEVICE T read_element(const T* address) {
  if constexpr (is_gpu<Tag> && !IMPEL_DEVICE_PASS) {
    if (!IMPEL_ON_DEVICE()) return detail::read_from_gpu<Tag>(address);
  }
  return *address;
}

IMPEL_ANY_SIDE
template <class Tag, class T>
IMPEL_HOST_DEVICE void write_element(T* address, const T& value) {
  if constexpr (is_gpu<Tag> && !IMPEL_DEVICE_PASS) {
    if (!IMPEL_ON_DEVICE()) return detail::write_to_gpu<Tag>(address, value);
  } else if constexpr (is_gpu<Tag> && !is_plain_bytes<T>) {
    // The device pass must see the host's launch, or the kernel is not emitted.
    static_assert(std::is_void_v<decltype(detail::write_to_gpu<Tag>(address, value))>);
  }
  *address = value;
}

IMPEL_KERNELS_END
}  // namespace detail
IMPEL_NAMESPACE_END
