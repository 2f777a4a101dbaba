// Scratch memory for a thread other than the caller's.
#pragma once

#include <cstdlib>

#include "context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// One thread's scratch for sort after sort, since only the calling thread may use the policy's
/// allocator. What does not fit comes from the heap.
class worker_memory {
 public:
  worker_memory(char* memory, index_t bytes)
      : start_(memory), next_(memory), end_(memory + bytes) {}

  serial::context alone() {
    return serial::context(serial::cpu_context({this, &take, &give_back}));
  }

 private:
  static void* take(void* owner, std::size_t bytes) {
    auto& self = *static_cast<worker_memory*>(owner);
    if (bytes > static_cast<std::size_t>(self.end_ - self.next_)) return std::malloc(bytes);
    ++self.live_;
    return std::exchange(self.next_, self.next_ + bytes);
  }

  static void give_back(void* owner, void* memory, std::size_t /*bytes*/) {
    auto& self = *static_cast<worker_memory*>(owner);
    const auto address = [](const void* place) { return reinterpret_cast<std::uintptr_t>(place); };
    if (address(memory) - address(self.start_) >= address(self.end_) - address(self.start_)) {
      std::free(memory);
    } else if (--self.live_ == 0) {
      self.next_ = self.start_;
    }
  }

  char* start_;
  char* next_;
  char* end_;
  int live_ = 0;
};

}  // namespace detail::threads
IMPEL_NAMESPACE_END
