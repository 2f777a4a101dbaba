// search.
#pragma once

#include "../../search_steps.h"
#include "elementwise.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <search_result Result, class Sorted, class Less>
struct search_one {
  Sorted sorted;
  length count;
  Less less;

  template <class Query>
  IMPEL_DEVICE IMPEL_INLINE auto operator()(Query& element) const {
    using held_t = typename loaded<plain_t<Query>>::type;
    using query_t = std::conditional_t<is_light<held_t>, const held_t, Query&>;
    query_t query = element;
    using key_t = std::remove_reference_t<query_t>;
    const index_t n = count.get();
    if constexpr (Result == search_result::upper_bound) {
      return detail::first_where(index_t{0}, n, after<Sorted, key_t, Less>{sorted, query, less});
    } else {
      const index_t position =
          detail::first_where(index_t{0}, n, not_before<Sorted, key_t, Less>{sorted, query, less});
      if constexpr (Result == search_result::contains) {
        return position < n && !less(query, sorted[position]);
      } else {
        return position;
      }
    }
  }
};

template <class Search, class Queries, class Out>
struct search_kernel {
  static constexpr int max_threads = tuning::element_threads;
  using shared = no_shared;

  Search search;
  Queries queries;
  length count;
  Out out;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory /*unused*/) const {
    const index_t n = count.get();
    IMPEL_UNROLL_BY(1)
    for (index_t i = index_t{block_index()} * max_threads + thread_index(); i < n;
         i += index_t{block_count()} * max_threads) {
      auto&& query = queries[i];
      if constexpr (std::is_pointer_v<Out>) {
        out[i] = static_cast<view_value_t<Out>>(search(query));
      } else {
        out[i] = search(query);
      }
    }
  }
};

template <search_result Result, class Sorted, class Queries, class Out, class Less>
void run_search(context& call, std::integral_constant<search_result, Result> /*which*/,
                Sorted sorted, length count, Queries queries, length query_count, Out out,
                Less less) {
  using kernel = search_kernel<search_one<Result, Sorted, Less>, Queries, Out>;
  if (query_count.bound == 0) return;
  const index_t blocks =
      lesser(divide_up(query_count.bound, kernel::max_threads), most_blocks(kernel::max_threads));
  launch(call, {blocks, kernel::max_threads},
         kernel{{sorted, count, less}, queries, query_count, out});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
