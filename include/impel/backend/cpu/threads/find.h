// Finds the first true flag, and starts no block beyond it.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/find.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Flags, class Sink>
void run_find(context& c, Flags flags, length n, Sink sink) {
  if (c.is_query()) return;
  const index_t count = n.get();
  // Comparing numbers needs no timing.
  constexpr bool is_plain = serial::can_read_ahead<Flags>;
  const per_thread<Flags> all_flags(c, flags);
  if (stays_whole(c, count, is_plain)) {
    return sink(serial::first_true_in_batches(all_flags + 0, count));
  }
  std::atomic<index_t> best{count};
  const auto search = [&](const blocks& range) {
    team crew(c);
    const auto search_block = [&](int /*worker*/, index_t block) {
      const index_t first = range.start_of(block);
      const index_t size = range.size_of(block);
      const index_t found = first + serial::first_true_in_batches(all_flags + first, size);
      if (found == first + size) return;
      crew.stop();
      index_t seen = best.load(std::memory_order_relaxed);
      while (found < seen && !best.compare_exchange_weak(seen, found, std::memory_order_relaxed)) {
      }
    };
    crew.run_in_order(range, search_block);
  };
  // An early answer wakes no thread, however long the range.
  const index_t front = c.grain() > 0 ? 0 : is_timed(c, count) ? count : tuning::find_front;
  if (front > 0) search(is_plain ? blocks{0, front, front, true} : cut_for_timing(c, front, 1));
  if (front < count && best.load(std::memory_order_relaxed) == count) {
    search(cut(c, front, count, tuning::find_block));
  }
  sink(best.load(std::memory_order_relaxed));
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
