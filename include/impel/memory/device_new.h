// `new` and `delete` for the device system, called from the host.
#pragma once

#include "detail/lifetimes.h"
#include "device_malloc.h"

IMPEL_NAMESPACE_BEGIN
IMPEL_KERNELS_BEGIN

/// Value-initialises `n` elements in the raw memory at `place`.
template <class T>
device_ptr<T> device_new(device_ptr<void> place, std::size_t n = 1) {
  const detail::call_name name("device_new");
  const device_ptr<T> elements(place);
  detail::lifetimes<T, device_system_tag>().value_construct(elements.get(),
                                                            static_cast<detail::index_t>(n));
  return elements;
}

/// Constructs `n` copies of `value` in the raw memory at `place`.
template <class T>
device_ptr<T> device_new(device_ptr<void> place, const T& value, std::size_t n = 1) {
  const detail::call_name name("device_new");
  const device_ptr<T> elements(place);
  detail::lifetimes<T, device_system_tag>().fill_construct(elements.get(),
                                                           static_cast<detail::index_t>(n), value);
  return elements;
}

/// Allocates `n` value-initialised elements, to be released by device_delete.
template <class T>
device_ptr<T> device_new(std::size_t n = 1) {
  const detail::call_name name("device_new");
  const device_ptr<T> elements = impel::device_malloc<T>(n);
  try {
    detail::lifetimes<T, device_system_tag>().value_construct(elements.get(),
                                                              static_cast<detail::index_t>(n));
  } catch (...) {
    impel::device_free(elements);
    throw;
  }
  return elements;
}

/// Destroys `n` elements and frees their memory. Null is allowed.
template <class T>
void device_delete(device_ptr<T> elements, std::size_t n = 1) {
  if (!elements) return;
  const detail::call_name name("device_delete");
  detail::lifetimes<T, device_system_tag>().destroy(elements.get(),
                                                    static_cast<detail::index_t>(n));
  impel::device_free(elements);
}

IMPEL_KERNELS_END

/// Allocates the memory that device_new does. Like every allocator, it constructs nothing.
template <class T>
class device_new_allocator : public device_malloc_allocator<T> {
 public:
  template <class U>
  struct rebind {
    using other = device_new_allocator<U>;
  };

  using device_malloc_allocator<T>::device_malloc_allocator;
};

IMPEL_NAMESPACE_END
