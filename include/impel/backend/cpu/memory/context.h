// The context of calls that run in the calling thread, on the host or inside a kernel.
#pragma once

#include <cstdlib>

#include "../../../core/optional_storage.h"
#include "../../../execution/arena.h"
#include "host_memory.h"

IMPEL_NAMESPACE_BEGIN
namespace detail {
namespace serial {

/// A kernel's heap promises little alignment, so the true start is kept just before the result.
IMPEL_HOST_DEVICE inline void* allocate_in_kernel(std::size_t bytes, std::size_t alignment) {
  alignment = larger(alignment, sizeof(void*));
  void* origin = ::malloc(bytes + alignment);
  require_memory(origin, bytes);
  void* memory = align_up(static_cast<char*>(origin) + 1, alignment);
  static_cast<void**>(memory)[-1] = origin;
  return memory;
}

IMPEL_HOST_DEVICE inline void free_in_kernel(void* memory) {
  if (memory != nullptr) ::free(static_cast<void**>(memory)[-1]);
}

/// What every CPU context shares. No primitive takes this type.
class cpu_context {
 public:
  static constexpr bool shares_callers_memory = true;
  static constexpr bool one_thread_is_fast = true;
  static constexpr bool outlives_failure = true;
  static constexpr bool functors_throw = !IMPEL_DEVICE_PASS;

  template <class T>
  class result_slot {
   public:
    struct setter {
      optional_storage<T>* place;

      template <class Value>
      IMPEL_HOST_DEVICE void operator()(Value&& value) const {
        place->set(static_cast<Value&&>(value));
      }
    };

    IMPEL_HOST_DEVICE explicit result_slot(cpu_context& /*context*/) {}
    IMPEL_HOST_DEVICE setter sink() { return {&value_}; }
    IMPEL_ANY_SIDE
    IMPEL_HOST_DEVICE T take() { return static_cast<T&&>(*value_); }

   private:
    optional_storage<T> value_;
  };

  IMPEL_HOST_DEVICE explicit cpu_context(scratch_source source = {}) : source_(source) {
#if !IMPEL_DEVICE_PASS && defined(__cpp_exceptions)
    if (source.workspace && source.workspace->is_query()) {
      throw std::logic_error(
          "impel: workspace_size cannot measure this call; make it with a workspace and read "
          "peak().");
    }
#endif
  }

  /// Takes all further scratch from `memory`.
  void take_from(arena& memory) {
    const auto take = [](void* owner, std::size_t bytes) -> void* {
      arena& from = *static_cast<arena*>(owner);
      void* const block = from.take(bytes);
      return from.is_query() || !from.overflows() ? block : nullptr;
    };
    const auto give_back = [](void* owner, void* block, std::size_t bytes) {
      static_cast<arena*>(owner)->give_back(block, bytes);
    };
    source_ = {&memory, take, give_back};
    is_query_ = memory.is_query();
  }

  /// Whether this is a size query, whose scratch is only counted. A primitive then takes the most
  /// that it could for any data of that length or less, and returns: it touches neither that
  /// scratch nor any range, and calls no sink.
  IMPEL_HOST_DEVICE bool is_query() const { return !IMPEL_DEVICE_PASS && is_query_; }

  /// `n.get()`, which a query cannot read.
  IMPEL_HOST_DEVICE index_t length_of(length n) const { return is_query() ? n.bound : n.get(); }

  IMPEL_HOST_DEVICE scratch_block allocate(std::size_t bytes, std::size_t alignment) const {
    scratch_block block{nullptr, nullptr, bytes, alignment};
    if (source_) {
      block.data = source_.take_aligned(bytes, alignment, block.origin);
      require_memory(block.origin, bytes);
      return block;
    }
#if IMPEL_DEVICE_PASS
    block.data = allocate_in_kernel(bytes, alignment);
    return block;
#else
    return take_host_scratch(bytes, alignment);
#endif
  }

  IMPEL_HOST_DEVICE void deallocate(const scratch_block& block) const {
    if (source_) return source_.give_back_aligned(block.origin, block.bytes, block.alignment);
#if IMPEL_DEVICE_PASS
    free_in_kernel(block.data);
#else
    give_back_host_scratch(block);
#endif
  }

  IMPEL_HOST_DEVICE void finish() const {}

  IMPEL_HOST_DEVICE static index_t cheap_sort_length() { return tuning::cheap_sort; }

  static scratch_cache& store() { return idle_scratch(); }

  /// The host's memory is all one.
  template <class Policy>
  static no_settings select_device(const Policy& /*policy*/) {
    return {};
  }

  IMPEL_HOST_DEVICE static void* allocate_storage(std::size_t bytes, std::size_t alignment) {
#if IMPEL_DEVICE_PASS
    return allocate_in_kernel(bytes, alignment);
#else
    return allocate_host(bytes, alignment);
#endif
  }

  IMPEL_HOST_DEVICE static void free_storage(void* memory, std::size_t /*bytes*/,
                                             std::size_t /*alignment*/) {
#if IMPEL_DEVICE_PASS
    free_in_kernel(memory);
#else
    std::free(memory);
#endif
  }

 private:
  scratch_source source_;
  bool is_query_ = false;
};

struct context : cpu_context {
  IMPEL_HOST_DEVICE explicit context(const cpu_context& memory = cpu_context())
      : cpu_context(memory) {}
};

}  // namespace serial

/// The least specific overload. A parallel system gets here only when its backend is missing.
template <class Derived>
IMPEL_HOST_DEVICE serial::context context_of(execution_policy_base<Derived>& policy) {
  static_assert(!std::is_base_of_v<system::cuda::execution_policy<Derived>, Derived>,
                "impel: this file has no CUDA backend; compile it with nvcc, or use a CPU policy.");
  static_assert(!std::is_base_of_v<system::hip::execution_policy<Derived>, Derived>,
                "impel: this file has no HIP backend; compile it with hipcc, or use a CPU policy.");
  static_assert(!std::is_base_of_v<system::omp::execution_policy<Derived>, Derived>,
                "impel: an OpenMP policy needs OpenMP; compile and link with -fopenmp.");
  static_assert(!std::is_base_of_v<system::tbb::execution_policy<Derived>, Derived>,
                "impel: a TBB policy needs its backend; include "
                "<impel/tbb.h> and link with -ltbb.");
  return serial::context(
      serial::cpu_context(detail::scratch_source_of(detail::derived_cast(policy))));
}

}  // namespace detail
IMPEL_NAMESPACE_END
