// The memory resource of the global `operator new`.
#pragma once

#include "../detail/out_of_memory.h"
#include "memory_resource.h"

IMPEL_NAMESPACE_BEGIN
namespace mr {

/// new_delete_resource, for deriving from.
class new_delete_resource_base : public memory_resource<> {
 public:
  void* do_allocate(std::size_t bytes, std::size_t alignment = default_alignment) override {
    return detail::naming_size(bytes,
                               [&] { return ::operator new (bytes, std::align_val_t{alignment}); });
  }

  void do_deallocate(void* memory, std::size_t /*bytes*/,
                     std::size_t alignment = default_alignment) override {
    ::operator delete (memory, std::align_val_t{alignment});
  }
};

/// Host memory of any alignment.
class new_delete_resource final : public new_delete_resource_base {};

}  // namespace mr
IMPEL_NAMESPACE_END
