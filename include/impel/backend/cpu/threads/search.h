// One binary search for each query.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/search.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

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
