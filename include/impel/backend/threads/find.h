// Finds the first true flag, and starts no block beyond it.
#pragma once

#include "../serial/find.h"
#include "blocks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Flags, class Sink>
void run_find(context& c, Flags flags, length n, Sink sink) {
  const index_t count = n.get();
  if constexpr (serial::can_read_ahead<Flags>) {
    // Comparing numbers needs no timing.
    if (c.stays_serial(count, always_worthwhile)) {
      return sink(serial::first_true_in_batches(flags, count));
    }
  }
  std::atomic<index_t> best{count};
  const auto search = [&](index_t first, index_t size) {
    index_t seen = best.load(std::memory_order_relaxed);
    if (seen < first) return;
    const index_t found = first + serial::first_true_in_batches(flags + first, size);
    if (found == first + size) return;
    while (found < seen && !best.compare_exchange_weak(seen, found, std::memory_order_relaxed)) {
    }
  };
  // An early answer wakes no thread, however long the range.
  const index_t front = c.stays_serial(count, always_worthwhile) || c.grain() > 0 ? count : 4096;
  const index_t done = run_while_cheap(c, front, 1, search);
  if (done < best.load(std::memory_order_relaxed)) {
    const blocks rest = cut(c, done, count, 16384);
    team crew(c);
    crew.run_in_order(rest.count(), [&](int /*worker*/, index_t block) {
      search(rest.start_of(block), rest.size_of(block));
      if (best.load(std::memory_order_relaxed) < rest.start_of(block)) crew.stop();
    });
  }
  sink(best.load(std::memory_order_relaxed));
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
