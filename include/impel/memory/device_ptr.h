// Pointers and references to the device system's memory.
#pragma once

#include "pointer.h"

IMPEL_NAMESPACE_BEGIN

template <class T>
class device_reference;

/// A pointer to device memory. It owns nothing; `get()` gives the raw pointer.
template <class T>
class device_ptr : public pointer<T, device_system_tag, device_reference<T>, device_ptr<T>> {
  using base = impel::pointer<T, device_system_tag, device_reference<T>, device_ptr>;

 public:
  using base::base;
  using pointer = device_ptr;

  device_ptr() = default;
};

template <class T>
device_ptr(T*) -> device_ptr<T>;

/// What `*` of a device_ptr gives: a proxy that reads and writes from the host or in a kernel.
template <class T>
class device_reference : public reference<T, device_ptr<T>, device_reference<T>> {
  using base = reference<T, device_ptr<T>, device_reference>;

 public:
  using base::base;
  using base::operator=;

  device_reference(const device_reference&) = default;
  IMPEL_LAUNCHES IMPEL_HOST_DEVICE device_reference& operator=(
      const device_reference& other) const {
    return base::operator=(static_cast<const base&>(other));
  }
};

namespace detail::reference_swaps {

template <class T, detail::launches = detail::launches{}>
IMPEL_HOST_DEVICE void swap(device_reference<T> a, device_reference<T> b) {
  a.swap(b);
}

}  // namespace detail::reference_swaps

/// Marks a raw pointer as pointing to device memory.
template <class T>
IMPEL_HOST_DEVICE device_ptr<T> device_pointer_cast(T* address) {
  return device_ptr<T>(address);
}

template <class T>
IMPEL_HOST_DEVICE device_ptr<T> device_pointer_cast(const device_ptr<T>& address) {
  return address;
}

IMPEL_NAMESPACE_END

IMPEL_EXPORT_SWAP()
