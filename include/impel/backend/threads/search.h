// One binary search for each query.
#pragma once

#include "../serial/search.h"
#include "blocks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <search_result Result, class Sorted, class Queries, class Out, class Less>
void run_search(context& c, std::integral_constant<search_result, Result> /*which*/, Sorted sorted,
                length n, Queries queries, length m, Out out, Less less) {
  threads::spread(c, m.get(), [&](index_t first, index_t count) {
    serial::search_each<Result>(sorted, n.get(), queries + first, count, out + first, less);
  });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
