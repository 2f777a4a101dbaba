// The interface of a source of untyped memory.
#pragma once

#include "../../core/traits.h"

IMPEL_NAMESPACE_BEGIN
namespace mr {

/// The alignment of a block that is asked for with none.
inline constexpr std::size_t default_alignment = alignof(std::max_align_t);

/// Like std::pmr::memory_resource, for memory that `Pointer`, a pointer to void, can address.
/// The virtual members are public, so that a caller who knows a final type pays for no dispatch.
template <class Pointer = void*>
class memory_resource {
 public:
  using pointer = Pointer;

  virtual ~memory_resource() = default;

  /// Throws std::bad_alloc when there is no such memory.
  [[nodiscard]] pointer allocate(std::size_t bytes, std::size_t alignment = default_alignment) {
    return do_allocate(bytes, alignment);
  }

  /// `bytes` and `alignment` must be those given to `allocate`.
  void deallocate(pointer memory, std::size_t bytes,
                  std::size_t alignment = default_alignment) noexcept {
    do_deallocate(memory, bytes, alignment);
  }

  /// Whether one can free what the other allocated.
  IMPEL_HOST_DEVICE bool is_equal(const memory_resource& other) const noexcept {
    return do_is_equal(other);
  }

  virtual pointer do_allocate(std::size_t bytes, std::size_t alignment) = 0;
  virtual void do_deallocate(pointer memory, std::size_t bytes, std::size_t alignment) = 0;

  IMPEL_HOST_DEVICE virtual bool do_is_equal(const memory_resource& other) const noexcept {
    return this == &other;
  }
};

template <class Pointer>
IMPEL_HOST_DEVICE bool operator==(const memory_resource<Pointer>& a,
                                  const memory_resource<Pointer>& b) noexcept {
  return &a == &b || a.is_equal(b);
}

template <class Pointer>
IMPEL_HOST_DEVICE bool operator!=(const memory_resource<Pointer>& a,
                                  const memory_resource<Pointer>& b) noexcept {
  return !(a == b);
}

/// The program's one default-constructed `Resource`.
template <class Resource>
Resource* get_global_resource() {
  static Resource resource;
  return &resource;
}

/// Derive from this to check that `Resource` is a memory resource.
template <class Resource>
struct validator {
  static_assert(std::is_base_of_v<memory_resource<typename Resource::pointer>, Resource>,
                "impel: a memory resource must derive from mr::memory_resource<its pointer>.");
};

template <class First, class Second>
struct validator2 : private validator<First>, private validator<Second> {};
template <class Resource>
struct validator2<Resource, Resource> : private validator<Resource> {};

}  // namespace mr
IMPEL_NAMESPACE_END
