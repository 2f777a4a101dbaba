// Calls a function on each item of each segment. Threads take blocks of equal numbers of steps.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/segmented_bulk.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Segments, class Function>
void run_segmented_bulk(context& c, Segments segments, Function function) {
  if (c.is_query()) return;
  threads::spread(c, segments.steps(), [&](index_t first, index_t count) {
    serial::visit_items(segments, segments.cut(first), segments.cut(first + count), function);
  });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
