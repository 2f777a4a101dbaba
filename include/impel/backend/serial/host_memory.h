// Memory for the CPU backends.
#pragma once

#include <cstdlib>

#include "../primitives.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

IMPEL_HOST_DEVICE inline void require_memory(const void* memory) {
  if (memory != nullptr) return;
#if IMPEL_DEVICE_PASS && IMPEL_NVCC
  __trap();
#elif IMPEL_DEVICE_PASS || !defined(__cpp_exceptions)
  __builtin_trap();
#else
  throw std::bad_alloc();
#endif
}

/// std::free takes the result, whatever its alignment.
inline void* allocate_host(std::size_t bytes, std::size_t alignment) {
  void* memory = nullptr;
  if (alignment <= alignof(std::max_align_t)) {
    memory = std::malloc(larger<std::size_t>(bytes, 1));
  } else if (round_up(bytes, alignment) >= bytes) {
    memory = std::aligned_alloc(alignment, larger(round_up(bytes, alignment), alignment));
  }
  require_memory(memory);
  return memory;
}

inline scratch_block take_host_scratch(std::size_t bytes, std::size_t alignment) {
  void* memory = allocate_host(bytes, alignment);
  return {memory, memory, bytes, alignment};
}

inline void give_back_host_scratch(const scratch_block& block) noexcept { std::free(block.origin); }

}  // namespace detail::serial
IMPEL_NAMESPACE_END
