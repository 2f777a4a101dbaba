// Gives a memory resource another pointer type.
#pragma once

#include "../pointer_traits.h"
#include "memory_resource.h"

IMPEL_NAMESPACE_BEGIN
namespace mr {

/// Hands out `Upstream`'s memory as `Pointer`s.
template <class Upstream, class Pointer>
class fancy_pointer_resource final : public memory_resource<Pointer>, private validator<Upstream> {
 public:
  fancy_pointer_resource() : upstream_(mr::get_global_resource<Upstream>()) {}

  fancy_pointer_resource(Upstream* upstream) : upstream_(upstream) {}

  Pointer do_allocate(std::size_t bytes, std::size_t alignment = default_alignment) override {
    return detail::pointer_with_address_of<Pointer>(upstream_->do_allocate(bytes, alignment));
  }

  void do_deallocate(Pointer memory, std::size_t bytes, std::size_t alignment) override {
    upstream_->do_deallocate(detail::pointer_with_address_of<typename Upstream::pointer>(memory),
                             bytes, alignment);
  }

 private:
  Upstream* upstream_;
};

}  // namespace mr
IMPEL_NAMESPACE_END
