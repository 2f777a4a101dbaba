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

void report_misuse(const char* problem) {
  std::fprintf(stderr, "%s\n", problem);
  std::abort();
}

}  // namespace property::machine
