// All threads sort each long segment together. Each of the others goes to one thread.
#pragma once

#include "../sort/segmented_sort.h"
#include "radix_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Key, class Values, class Segments, class Less>
void run_segmented_sort(context& c, keyed<Key*, Values> rows, length n, Segments segments,
                        Less less) {
  const index_t steps = c.steps_of(n, segments);
  if (c.stays_serial(steps, tuning::worth_segmented_sort)) {
    serial::context alone = c.alone();
    return serial::run_segmented_sort(alone, rows, n, segments, less);
  }
  const index_t short_limit = larger(tuning::long_segment, c.length_of(n) / (4 * c.width()));
  index_t longest_short = 0;
  if (c.is_query()) {
    serial::sort_segment(c, rows, 0, n.bound, less);
    longest_short = lesser(n.bound, short_limit);
  } else {
    for (index_t segment = 0, count = segments.count.get(); segment < count; ++segment) {
      if (const index_t size = segments.size_of(segment); size > short_limit) {
        serial::sort_segment(c, rows, segments.start_of(segment), size, less);
      } else {
        longest_short = larger(longest_short, size);
      }
    }
  }
  if (longest_short < 2) return;

  // Only this thread may use the policy's allocator, so it asks what each of the others will need.
  const auto alone_in = [](arena& room) {
    serial::context alone;
    alone.take_from(room);
    return alone;
  };
  arena query;
  serial::context measuring = alone_in(query);
  serial::sort_segment(measuring, rows, 0, longest_short, less);
  const std::size_t bytes = query.peak() + arena::granule;
  const stages<char> memory(c, static_cast<index_t>(bytes));
  if (c.is_query()) return;
  const blocks parts = cut(c, 0, steps);
  team(c).run_any_order(parts.count(), [&](int worker, index_t block) {
    arena room(memory.of(worker), bytes);
    serial::context alone = alone_in(room);
    const index_t last = segments.cut(parts.start_of(block) + parts.size_of(block)).segment;
    for (index_t segment = segments.cut(parts.start_of(block)).segment; segment < last; ++segment) {
      if (const index_t size = segments.size_of(segment); size <= short_limit) {
        serial::sort_segment(alone, rows, segments.start_of(segment), size, less);
      }
    }
  });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
