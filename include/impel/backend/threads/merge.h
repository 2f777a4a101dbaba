// Stable merge, in pieces of equal output.
#pragma once

#include "../serial/merge.h"
#include "splits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class A, class B, class Out, class Less>
void run_merge(context& c, A a, length na, B b, length nb, Out out, Less less) {
  const split<index_t> end{na.get(), nb.get()};
  if (c.stays_serial(end.a + end.b, worth_merging)) {
    return serial::merge_views(a, end.a, b, end.b, out, less);
  }
  const blocks range = cut(c, 0, end.a + end.b, end.a + end.b);
  const splits pieces(c, range, end, [&](index_t diagonal) {
    const index_t from_a =
        detail::merge_path(a.keys, end.a, b.keys, end.b, diagonal, serial::by_lvalue(less));
    return split<index_t>{from_a, diagonal - from_a};
  });
  team(c).run_any_order(range.count(), [&](int /*worker*/, index_t block) {
    const split<index_t> start = pieces.start_of(block);
    const split<index_t> size = pieces.size_of(block);
    serial::merge_views(serial::rows_from(a, start.a), size.a, serial::rows_from(b, start.b),
                        size.b, serial::rows_from(out, start.a + start.b), less);
  });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
