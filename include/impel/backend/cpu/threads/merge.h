// Stable merge, in pieces of equal output, and one binary search for each query.
#pragma once

#include "../schedule/blocks.h"
#include "../schedule/splits.h"
#include "../serial/merge.h"
#include "../serial/search.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class A, class B, class Out, class Less>
void run_merge(context& c, A a, length na, B b, length nb, Out out, Less less) {
  split<index_t> done{0, 0};
  const bool is_alone = threads::merges_alone<decltype(a.keys), decltype(b.keys), Less>(
      c, {c.length_of(na), c.length_of(nb)},
      [&] { serial::merge_step(a, done.a, b, done.b, out, less); });
  const split<index_t> end{c.length_of(na) - done.a, c.length_of(nb) - done.b};
  const per_thread<A> as(c, a);
  const per_thread<B> bs(c, b);
  const per_thread<Out> outs(c, out);
  const auto merge_piece = [&](split<index_t> start, split<index_t> size) {
    const split<index_t> at{done.a + start.a, done.b + start.b};
    serial::merge_views(as + at.a, size.a, bs + at.b, size.b, outs + (at.a + at.b), less);
  };
  if (is_alone) {
    if (!c.is_query()) merge_piece({0, 0}, end);
    return;
  }
  // Each piece costs a search, so a short range has few.
  const index_t n = end.a + end.b;
  const blocks range = n < tuning::worth_merging ? cut_for_cache(c, 0, n, 1) : cut(c, 0, n, n);
  optional_storage<splits> memory;
  if (!threads::took_scratch(done.a + done.b, [&] { memory.set(c, range); }))
    return merge_piece({0, 0}, end);
  if (c.is_query()) return;
  splits& pieces = *memory;
  pieces.find_all(c, range, end, [&](index_t diagonal) {
    const index_t from_a = detail::merge_path((as + done.a).keys, end.a, (bs + done.b).keys, end.b,
                                              diagonal, serial::by_lvalue(less));
    return split<index_t>{from_a, diagonal - from_a};
  });
  team(c).run_any_order(range.count(), [&](int /*worker*/, index_t block) {
    merge_piece(pieces.start_of(block), pieces.size_of(block));
  });
}

template <search_result Result, class Sorted, class Queries, class Out, class Less>
void run_search(context& c, std::integral_constant<search_result, Result> /*which*/, Sorted sorted,
                length n, Queries queries, length m, Out out, Less less) {
  if (c.is_query()) return;
  const per_thread<Sorted> tables(c, sorted);
  const per_thread<Queries> ins(c, queries);
  const per_thread<Out> outs(c, out);
  threads::spread(c, m.get(), [&](index_t first, index_t count) {
    serial::search_each<Result>(tables + 0, n.get(), ins + first, count, outs + first, less);
  });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
