// Sorts one segment after another.
#pragma once

#include "../../common/segments.h"
#include "../../common/sort_array.h"
#include "radix_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

/// Stands for a comparator that is costly to copy.
template <class Less>
struct borrowed_order {
  const Less& less;

  template <class Key>
  IMPEL_HOST_DEVICE IMPEL_INLINE bool operator()(Key& a, Key& b) const {
    return detail::holds(less, a, b);
  }
};

/// Sorts one segment as `sort` would, on any CPU context.
IMPEL_ANY_SIDE
template <class Context, class Key, class Values, class Less>
IMPEL_HOST_DEVICE void sort_segment(Context& c, keyed<Key*, Values> rows, index_t start,
                                    index_t size, const Less& less) {
  using order = std::conditional_t<is_costly_to_copy<Less>, borrowed_order<Less>, Less>;
  if (size > 1) detail::sort_array(c, rows.keys + start, rows.values + start, size, order{less});
}

IMPEL_ANY_SIDE
template <class Key, class Values, class Segments, class Less>
IMPEL_HOST_DEVICE void run_segmented_sort(context& c, keyed<Key*, Values> rows, length n,
                                          Segments segments, Less less) {
  if (c.is_query()) return serial::sort_segment(c, rows, 0, n.bound, less);
  for (index_t segment = 0, count = segments.count.get(); segment < count; ++segment) {
    serial::sort_segment(c, rows, segments.start_of(segment), segments.size_of(segment), less);
  }
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
