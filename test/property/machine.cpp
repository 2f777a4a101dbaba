#include "machine.h"

#include <cstdio>
#include <cstdlib>

namespace property::machine {
namespace {

fuse functor_fuse;

fuse* fuse_of(fault which) {
  return which == fault::allocator ? &allocator_fuse
         : which == fault::functor ? &functor_fuse
                                   : nullptr;
}

}  // namespace

fuse allocator_fuse;
std::atomic<std::ptrdiff_t> live_objects{0};
std::atomic<std::size_t> functor_copies{0};
std::atomic<std::uint64_t> whims{0};

bool fuse::burn() {
  for (std::size_t left = left_.load(std::memory_order_relaxed); left != 0;) {
    if (left == blown) return true;
    if (left_.compare_exchange_weak(left, left == 1 ? blown : left - 1)) return left == 1;
  }
  return false;
}

void plan(fault which, std::size_t nth) {
  if (fuse* own = fuse_of(which)) return own->light(nth);
  plan_in_system(which, nth);
}

bool call_off(fault which) {
  fuse* own = fuse_of(which);
  return own != nullptr ? own->put_out() : call_off_in_system();
}

void note_functor_call() {
  if (functor_fuse.burn()) fail_functor();
}

std::size_t functor_calls_of(const std::function<void()>& action) {
  constexpr std::size_t plenty = std::size_t{1} << 62;
  functor_fuse.light(plenty);
  action();
  const std::size_t calls = plenty - functor_fuse.left();
  functor_fuse.put_out();
  return calls;
}

void report_misuse(const char* problem) {
  std::fprintf(stderr, "%s\n", problem);
  std::abort();
}

}  // namespace property::machine
