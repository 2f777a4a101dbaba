// One binary search for each query.
#pragma once

#include "../../common/search_steps.h"
#include "../memory/context.h"
#include "../memory/elements.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::serial {

IMPEL_ANY_SIDE
template <search_result Result, class Sorted, class Query, class Less>
IMPEL_HOST_DEVICE IMPEL_INLINE auto answer_at(index_t position,
                                              [[maybe_unused]] const Sorted& sorted,
                                              [[maybe_unused]] index_t n,
                                              [[maybe_unused]] Query&& query,
                                              [[maybe_unused]] Less& less) {
  if constexpr (Result == search_result::contains) {
    return position < n && !detail::holds(less, query, sorted[position]);
  } else {
    return position;
  }
}

/// Searches for several queries in step, without branches, so that their cache misses overlap.
template <search_result Result, index_t Batch, class Key, class Query, class Out, class Less>
void search_together(Key* sorted, index_t n, Query* queries, const Out& out, index_t start,
                     Less& less) {
  constexpr bool upper = Result == search_result::upper_bound;
  index_t low[Batch] = {};
  for (index_t width = n; width > 1; width -= width / 2) {
    const index_t half = width / 2;
    for (index_t at = 0; at < Batch; ++at) {
      const bool after = detail::precedes_bound<upper>(less, sorted[low[at] + half], queries[at]);
      low[at] += half & -static_cast<index_t>(after);
      __builtin_prefetch(sorted + low[at] + (width - half) / 2);
    }
  }
  for (index_t at = 0; at < Batch; ++at) {
    const index_t position =
        low[at] + detail::precedes_bound<upper>(less, sorted[low[at]], queries[at]);
    detail::assign(out[start + at],
                   serial::answer_at<Result>(position, sorted, n, queries[at], less));
  }
}

IMPEL_ANY_SIDE
template <search_result Result, class Sorted, class Queries, class Out, class Less>
IMPEL_HOST_DEVICE void search_each(Sorted sorted, index_t n, Queries queries, index_t m, Out out,
                                   Less& less) {
  constexpr bool upper = Result == search_result::upper_bound;
  index_t at = 0;
  if constexpr (on_host && std::is_pointer_v<Sorted> && std::is_pointer_v<Queries>) {
    constexpr index_t batch = tuning::search_batch;
    for (; n > 0 && at + batch <= m; at += batch) {
      serial::search_together<Result, batch>(sorted, n, queries + at, out, at, less);
    }
  }
  for (; at < m; ++at) {
    auto&& query = queries[at];
    index_t low = 0;
    for (index_t width = n; width > 0;) {
      const index_t half = width / 2;
      const bool after = detail::precedes_bound<upper>(less, sorted[low + half], query);
      low = after ? low + width - half : low;
      width = half;
    }
    detail::assign(out[at], serial::answer_at<Result>(low, sorted, n, query, less));
  }
}

IMPEL_ANY_SIDE
template <search_result Result, class Sorted, class Queries, class Out, class Less>
IMPEL_HOST_DEVICE void run_search(context& c,
                                  std::integral_constant<search_result, Result> /*which*/,
                                  Sorted sorted, length n, Queries queries, length m, Out out,
                                  Less less) {
  if (c.is_query()) return;
  serial::search_each<Result>(sorted, n.get(), queries, m.get(), out, less);
}

}  // namespace detail::serial
IMPEL_NAMESPACE_END
