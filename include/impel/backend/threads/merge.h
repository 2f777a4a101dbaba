// Stable merge, in pieces of equal output.
#pragma once

#include "../serial/merge.h"
#include "splits.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class A, class B, class Out, class Less>
void run_merge(context& c, A a, length na, B b, length nb, Out out, Less less) {
  const split<index_t> end{na.get(), nb.get()};
  if (threads::merges_alone(c, a.keys, b.keys, end, less)) {
    return serial::merge_views(a, end.a, b, end.b, out, less);
  }
  // Each piece costs a search, so a short range has few.
  const index_t n = end.a + end.b;
  const blocks range = n < worth_merging ? cut_for_cache(c, 0, n, 1) : cut(c, 0, n, n);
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
