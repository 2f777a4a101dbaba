// The linker sends the program's own calls of malloc, aligned_alloc and free here.
#include <impel/backend/cpu/memory/context.h>

#include "machine.h"

namespace property::machine {
namespace {

fuse allocation_fuse;
std::atomic<std::size_t> blocks{0};

// Relaxed, so as not to order the threads for ThreadSanitizer.
void* counted(void* memory) {
  if (memory != nullptr) blocks.fetch_add(1, std::memory_order_relaxed);
  return memory;
}

}  // namespace

extern "C" {
void* __real_malloc(std::size_t bytes);
void* __real_aligned_alloc(std::size_t alignment, std::size_t bytes);
void __real_free(void* memory);

void* __wrap_malloc(std::size_t bytes) {
  return allocation_fuse.burn() ? nullptr : counted(__real_malloc(bytes));
}

void* __wrap_aligned_alloc(std::size_t alignment, std::size_t bytes) {
  return allocation_fuse.burn() ? nullptr : counted(__real_aligned_alloc(alignment, bytes));
}

void __wrap_free(void* memory) {
  if (memory != nullptr) blocks.fetch_sub(1, std::memory_order_relaxed);
  __real_free(memory);
}
}

kind under_test() { return kind::cpu; }
std::size_t launches() { return 0; }
void vary(std::uint64_t /*seed*/, int /*most_multiprocessors*/) {}
void plan_in_system(fault /*which*/, std::size_t nth) { allocation_fuse.light(nth); }
bool call_off_in_system() { return allocation_fuse.put_out(); }
void fail_functor() { throw functor_failure{}; }
void restart() { impel::detail::serial::idle_scratch().free_all(); }
bool has_pending_error() { return false; }

std::size_t slowness() {
#ifdef PROPERTY_SLOWNESS
  return PROPERTY_SLOWNESS;
#else
  return 1;
#endif
}

std::size_t live_blocks() {
  restart();
  return blocks;
}

}  // namespace property::machine
