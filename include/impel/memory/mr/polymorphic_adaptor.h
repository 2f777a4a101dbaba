// Hides a memory resource's type.
#pragma once

#include "memory_resource.h"

IMPEL_NAMESPACE_BEGIN
namespace mr {

/// Forwards to any resource with this `Pointer`, so that one allocator type serves them all.
template <class Pointer = void*>
class polymorphic_adaptor_resource final : public memory_resource<Pointer> {
 public:
  polymorphic_adaptor_resource(memory_resource<Pointer>* upstream) : upstream_(upstream) {}

  Pointer do_allocate(std::size_t bytes, std::size_t alignment = default_alignment) override {
    return upstream_->allocate(bytes, alignment);
  }

  void do_deallocate(Pointer memory, std::size_t bytes, std::size_t alignment) override {
    upstream_->deallocate(memory, bytes, alignment);
  }

  IMPEL_HOST_DEVICE bool do_is_equal(
      const memory_resource<Pointer>& other) const noexcept override {
    return upstream_->is_equal(other);
  }

 private:
  memory_resource<Pointer>* upstream_;
};

}  // namespace mr
IMPEL_NAMESPACE_END
