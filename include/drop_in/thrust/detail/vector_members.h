// `m_storage` and `m_size`, through which a class derived from one of Thrust's vectors makes room
// without constructing elements. vector_base includes this file.
#pragma once

#include <cstddef>

#include "../../../impel/core/config.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// Both members are views that hold nothing: each finds its vector from its own address.
template <class Vector>
class thrust_vector_members {
  static auto& storage_of(const void* member) {
    auto* self = static_cast<thrust_vector_members*>(const_cast<void*>(member));
    return static_cast<Vector*>(self)->storage_;
  }

  // A copy of a view would look for a vector around itself.
  struct storage_view {
    storage_view() = default;
    storage_view(const storage_view&) = delete;

    auto data() const { return storage_of(this).data(); }
    auto begin() const { return typename Vector::iterator(data()); }
    std::size_t size() const { return static_cast<std::size_t>(storage_of(this).capacity()); }

    void allocate(std::size_t n) {
      auto& storage = storage_of(this);
      const auto room = storage.checked(n);
      storage.rebuild(room, storage.size() < room ? storage.size() : room, [](auto* /*place*/) {});
    }
    void deallocate() { allocate(0); }
  };

  struct size_view {
    size_view() = default;
    size_view(const size_view&) = delete;

    // NOLINTNEXTLINE(google-explicit-constructor)
    operator std::size_t() const { return static_cast<std::size_t>(storage_of(this).size()); }

    size_view& operator=(std::size_t n) {
      auto& storage = storage_of(this);
      storage.append(storage.checked(n) - storage.size(), [](auto* /*place*/) {});
      return *this;
    }
    size_view& operator=(const size_view& other) { return *this = static_cast<std::size_t>(other); }
  };

 protected:
  union {
    storage_view m_storage;
    size_view m_size;
  };
};

}  // namespace detail
IMPEL_NAMESPACE_END
