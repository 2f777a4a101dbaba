// The memory resource that each system's allocators are built on.
#pragma once

#include "../mr/memory_resource.h"
#include "../pointer_traits.h"
#include "out_of_memory.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {

/// On a CPU system, all three are ordinary host memory.
enum class memory_kind { native, managed, pinned };

/// Memory of the system `Tag`, straight from its runtime.
template <class Tag, memory_kind Kind, class Pointer>
class system_resource final : public mr::memory_resource<Pointer> {
 public:
  Pointer do_allocate(std::size_t bytes, std::size_t alignment = mr::default_alignment) override {
    using context = tag_context_t<Tag>;
    if constexpr (!is_gpu<Tag> || Kind == memory_kind::native) {
      return Pointer(context::allocate_storage(bytes, alignment));
    } else {
      const auto take =
          Kind == memory_kind::managed ? &context::allocate_managed : &context::allocate_pinned;
      if (alignment <= gpu_malloc_alignment) return Pointer(take(bytes));
      // The host can reach this memory, and keeps the true start just before the aligned one.
      char* start = static_cast<char*>(take(bytes + alignment));
      void* memory = align_up(start + 1, alignment);
      static_cast<void**>(memory)[-1] = start;
      return Pointer(memory);
    }
  }

  void do_deallocate(Pointer memory, std::size_t bytes,
                     std::size_t alignment = mr::default_alignment) override {
    using context = tag_context_t<Tag>;
    if constexpr (!is_gpu<Tag> || Kind == memory_kind::native) {
      context::free_storage(memory.get(), bytes, alignment);
    } else {
      const auto give_back =
          Kind == memory_kind::managed ? &context::free_managed : &context::free_pinned;
      give_back(alignment <= gpu_malloc_alignment ? memory.get()
                                                  : static_cast<void**>(memory.get())[-1]);
    }
  }
};

/// `*p` is a proxy.
template <class T, class Tag>
using system_pointer = pointer<T, Tag, tagged_reference<T, Tag>>;

/// `*p` is a true reference, since both sides can reach the memory.
template <class T, class Tag>
using system_universal_pointer = pointer<T, Tag, std::add_lvalue_reference_t<T>>;

template <class Tag>
using native_resource = system_resource<Tag, memory_kind::native, system_pointer<void, Tag>>;

template <class Tag, memory_kind Kind>
using universal_resource = system_resource<Tag, is_gpu<Tag> ? Kind : memory_kind::managed,
                                           system_universal_pointer<void, Tag>>;

}  // namespace detail
IMPEL_NAMESPACE_END
