// Calls a function on each item of each segment.
#pragma once

#include "../../common/segments.h"
#include "../memory/context.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Calls `function(segment, rank, position)` for the items between two cuts.
IMPEL_ANY_SIDE
template <class Segments, class Function>
IMPEL_HOST_DEVICE void visit_items(const Segments& segments, segment_cut from, segment_cut to,
                                   Function& function) {
  for (index_t segment = from.segment, item = from.item; item < to.item; ++segment) {
    const index_t start = segments.start_of(segment);
    for (const index_t end = lesser(segments.end_of(segment), to.item); item < end; ++item) {
      static_cast<void>(function(index_t{segment}, item - start, index_t{item}));
    }
  }
}

IMPEL_ANY_SIDE
template <class Segments, class Function>
IMPEL_HOST_DEVICE void run_segmented_bulk(context& c, Segments segments, Function function) {
  if (c.is_query()) return;
  serial::visit_items(segments, {0, segments.start_of(0)}, {segments.count.get(), segments.end()},
                      function);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
