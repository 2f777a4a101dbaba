// Visits, folds or scans one segment after another.
#pragma once

#include "../../common/segments.h"
#include "../memory/context.h"
#include "reduce.h"
#include "scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Calls `function(segment, rank, position)` for the items between two cuts.
IMPEL_ANY_SIDE
template <class Segments, class Function>
IMPEL_HOST_DEVICE void visit_items(const Segments& segments, segment_cut from, segment_cut to,
                                   Function& function) {
  for (index_t segment = from.segment, item = from.item; item < to.item; ++segment) {
    const index_t start = segments.start_of(segment);
    for (const index_t end = detail::lesser(segments.end_of(segment), to.item); item < end;
         ++item) {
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

/// Writes the folds of segments [first, last).
IMPEL_ANY_SIDE
template <class In, class Segments, class Out, class T, class Operator>
IMPEL_HOST_DEVICE void fold_segments(const In& in, const Segments& segments, index_t first,
                                     index_t last, const Out& out, const T& init, Operator& op) {
  for (index_t segment = first; segment < last; ++segment) {
    const index_t start = segments.start_of(segment);
    detail::assign(out[segment], serial::fold(serial::borrow(in, start),
                                              segments.end_of(segment) - start, init, op));
  }
}

IMPEL_ANY_SIDE
template <class In, class Segments, class Out, class T, class Operator>
IMPEL_HOST_DEVICE void run_segmented_reduce(context& c, In in, length /*n*/, Segments segments,
                                            Out out, T init, Operator op) {
  if (c.is_query()) return;
  serial::fold_segments(in, segments, 0, segments.count.get(), out, init, op);
}

/// Scans from the start of `segment` up to a cut.
IMPEL_ANY_SIDE
template <class In, class Segments, class Out, class Seed, class Operator>
IMPEL_HOST_DEVICE void scan_segments(const In& in, const Segments& segments, index_t segment,
                                     segment_cut to, const Out& out, const Seed& seed,
                                     Operator& op) {
  for (const index_t last = detail::lesser(to.segment + 1, segments.count.get()); segment < last;
       ++segment) {
    const index_t start = segments.start_of(segment);
    const index_t end = detail::lesser(segments.end_of(segment), to.item);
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
