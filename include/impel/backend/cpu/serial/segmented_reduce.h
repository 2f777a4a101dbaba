// Folds each segment.
#pragma once

#include "../../common/segments.h"
#include "reduce.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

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

}  // namespace detail::serial
IMPEL_NAMESPACE_END
