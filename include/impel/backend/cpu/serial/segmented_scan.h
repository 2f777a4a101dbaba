// Prefix sums within each segment.
#pragma once

#include "../../common/segments.h"
#include "scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Scans from the start of `segment` up to a cut.
IMPEL_ANY_SIDE
template <class In, class Segments, class Out, class Seed, class Operator>
IMPEL_HOST_DEVICE void scan_segments(const In& in, const Segments& segments, index_t segment,
                                     segment_cut to, const Out& out, const Seed& seed,
                                     Operator& op) {
  for (const index_t last = lesser(to.segment + 1, segments.count.get()); segment < last;
       ++segment) {
    const index_t start = segments.start_of(segment);
    const index_t end = lesser(segments.end_of(segment), to.item);
    if (start < end) serial::scan_between(in, start, end, out, seed, op);
  }
}

IMPEL_ANY_SIDE
template <class In, class Segments, class Out, class Seed, class Operator>
IMPEL_HOST_DEVICE void run_segmented_scan(context& c, In in, length /*n*/, Segments segments,
                                          Out out, Seed seed, Operator op) {
  if (c.is_query()) return;
  serial::scan_segments(in, segments, 0, {segments.count.get(), segments.end()}, out, seed, op);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
