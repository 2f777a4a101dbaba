// The allocator of stream_vector.
#pragma once

#include "../core/call_name.h"
#include "detail/out_of_memory.h"
#include "detail/stream_order.h"
#include "device_ptr.h"

IMPEL_NAMESPACE_BEGIN

/// Allocates and frees device memory in the order of one stream, with no wait. A vector that uses
/// it does its own work on that stream too. On a CPU device system it gives ordinary memory.
template <class T>
class stream_allocator : public detail::stream_ordered {
 public:
  using value_type = T;
  using pointer = device_ptr<T>;
  using system_type = detail::when_used_t<system::IMPEL_DEVICE_NAMESPACE::par_t, T>;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  /// For the default stream.
  stream_allocator() : stream_allocator(system_type{}) {}

  /// For the stream of a policy of the device system.
  template <class Derived>
  stream_allocator(const system::IMPEL_DEVICE_NAMESPACE::execution_policy<Derived>& policy) {
    policy_.settings =
        detail::settings_of<decltype(policy_.settings)>(detail::derived_cast(policy));
    if constexpr (is_on_gpu) policy_.settings.waits = false;
  }

  /// The stream must outlive the memory.
  template <class Stream, class = decltype(std::declval<detail::when_used_t<system_type, Stream>>()
                                               .on(std::declval<Stream>()))>
  stream_allocator(Stream stream) : stream_allocator(system_type{}.on(stream)) {}

  template <class U>
  stream_allocator(const stream_allocator<U>& other) : policy_(other.policy()) {}

  /// The policy whose calls follow the vector's own work, and wait only to return a value.
  system_type policy() const { return policy_; }

  [[nodiscard]] pointer allocate(std::size_t n) {
    const std::size_t bytes = detail::bytes_for<T>(n);
    if constexpr (is_on_gpu) {
      static_assert(
          alignof(T) <= detail::gpu_malloc_alignment,
          "impel: stream-ordered memory aligns to 256 bytes; use device_vector for this type.");
      const detail::call_name name("stream_allocator");
      return pointer(static_cast<T*>(context_of(policy_).allocate_in_order(bytes)));
    } else {
      return pointer(static_cast<T*>(detail::serial::allocate_host(bytes, alignof(T))));
    }
  }

  void deallocate(pointer memory, std::size_t /*n*/) noexcept {
    if constexpr (is_on_gpu) {
      detail::tag_context_t<system_type>::free_in_order(memory.get(), policy_.settings.stream);
    } else {
      std::free(memory.get());
    }
  }

  /// Whether both are for one stream.
  template <class U>
  bool operator==([[maybe_unused]] const stream_allocator<U>& other) const {
    if constexpr (is_on_gpu) {
      return policy_.settings.stream == other.policy().settings.stream;
    } else {
      return true;
    }
  }

  template <class U>
  bool operator!=(const stream_allocator<U>& other) const {
    return !(*this == other);
  }

 private:
  static constexpr bool is_on_gpu = detail::is_gpu<system_type>;

  system_type policy_;
};

IMPEL_NAMESPACE_END
