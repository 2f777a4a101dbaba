// Memory for the CPU backends.
#pragma once

#if defined(__linux__)
#include <sys/mman.h>
#endif

#include "../../../core/error.h"
#include "scratch_cache.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

IMPEL_HOST_DEVICE inline void require_memory(const void* memory,
                                             [[maybe_unused]] std::size_t bytes) {
  if (memory != nullptr) return;
#if IMPEL_DEVICE_PASS || !defined(__cpp_exceptions)
  detail::trap();
#else
  throw impel::bad_alloc(bytes, "host memory");
#endif
}

/// Calls `take`, which allocates what a caller can do without, and says whether it could.
template <class Take>
bool found_memory(const Take& take) {
#if defined(__cpp_exceptions)
  try {
    take();
  } catch (const std::bad_alloc&) {
    return false;
  }
#else
  take();
#endif
  return true;
}

/// Large pages take far fewer faults to touch, and far fewer misses to scatter into.
inline void ask_for_large_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
  const std::size_t skipped = -reinterpret_cast<std::uintptr_t>(memory) % tuning::large_page_bytes;
  madvise(static_cast<char*>(memory) + skipped,
          (bytes - skipped) / tuning::large_page_bytes * tuning::large_page_bytes, MADV_HUGEPAGE);
#endif
}

/// Null when there is no memory. std::free takes the result, whatever its alignment.
inline void* try_allocate_host(std::size_t bytes, std::size_t alignment) {
  const bool is_large = bytes >= 2 * tuning::large_page_bytes;
  if (is_large) bytes = larger(bytes, bytes + tuning::stagger_bytes);
  void* memory = nullptr;
  if (alignment <= alignof(std::max_align_t)) {
    memory = std::malloc(larger<std::size_t>(bytes, 1));
  } else if (round_up(bytes, alignment) >= bytes) {
    memory = std::aligned_alloc(alignment, larger(round_up(bytes, alignment), alignment));
  }
  if (memory != nullptr && is_large) ask_for_large_pages(memory, bytes);
  return memory;
}

/// The same, and again after giving back idle scratch if memory was short.
inline void* try_allocate_host_with_room(std::size_t bytes, std::size_t alignment) {
  if (void* memory = try_allocate_host(bytes, alignment)) return memory;
  idle_scratch().free_all();
  return try_allocate_host(bytes, alignment);
}

inline void* allocate_host(std::size_t bytes, std::size_t alignment) {
  void* memory = try_allocate_host_with_room(bytes, alignment);
  require_memory(memory, bytes);
  return memory;
}

[[noreturn]] inline void refuse_scratch([[maybe_unused]] std::size_t bytes) {
#if defined(__cpp_exceptions)
  throw idle_scratch().meter().over_limit(bytes);
#else
  detail::trap();
#endif
}

inline scratch_block take_host_scratch(std::size_t bytes, std::size_t alignment) {
  if (bytes < tuning::least_kept_bytes) {
    void* memory = allocate_host(bytes, alignment);
    return {memory, memory, bytes, alignment};
  }
  scratch_cache& cache = idle_scratch();
  if (alignment <= scratch_cache::alignment) {
    const scratch_block idle = cache.take(bytes);
    // An idle block may be larger than is needed, and must not use up a limit.
    const bool suits = idle.bytes == bytes || cache.meter().limit() == scratch_meter::no_limit;
    if (idle.data != nullptr && suits && cache.meter().try_take(idle.bytes)) return idle;
    std::free(idle.data);
    alignment = scratch_cache::alignment;
  }
  if (!cache.meter().try_take(bytes)) refuse_scratch(bytes);
  cache.obey_limit();
  void* memory = try_allocate_host_with_room(bytes, alignment);
  if (memory == nullptr) cache.meter().give_back(bytes);
  require_memory(memory, bytes);
  return {memory, memory, bytes, alignment};
}

inline void give_back_host_scratch(const scratch_block& block) noexcept {
  if (block.bytes >= tuning::least_kept_bytes) {
    idle_scratch().meter().give_back(block.bytes);
    free_idle_scratch_at_end();
    if (idle_scratch().keep(block)) return;
  }
  std::free(block.data);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
