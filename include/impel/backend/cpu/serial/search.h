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

/// Finds the bounds of several queries in `sorted[start, start + width)`, which is not empty. They
/// go in step, without branches, so that their cache misses overlap.
template <bool Upper, index_t Batch, class Key, class Query, class Less>
IMPEL_INLINE void search_together(Key* sorted, index_t start, index_t width, Query* queries,
                                  index_t* bounds, Less& less) {
  index_t low[Batch];
  for (index_t& bound : low) bound = start;
  for (; width > 1; width -= width / 2) {
    const index_t half = width / 2;
    IMPEL_HOST_UNROLL_ALL
    for (index_t k = 0; k < Batch; ++k) {
      const bool after = detail::precedes_bound<Upper>(less, sorted[low[k] + half], queries[k]);
      low[k] += half & serial::settled(-static_cast<index_t>(after));
      if (Batch == tuning::search_batch) __builtin_prefetch(sorted + low[k] + (width - half) / 2);
    }
  }
  IMPEL_HOST_UNROLL_ALL
  for (index_t k = 0; k < Batch; ++k) {
    bounds[k] =
        serial::settled(low[k] + detail::precedes_bound<Upper>(less, sorted[low[k]], queries[k]));
  }
}

/// Searches batches of queries. Where their answers lie close together, as those of sorted queries
/// do, it looks for the next ones nearby.
template <bool Upper, class Key, class Less>
class batch_search {
 public:
  static constexpr index_t batch = tuning::search_batch;

  batch_search(Key* sorted, index_t n, Less& less) : sorted_(sorted), n_(n), less_(less) {}

  template <class Query>
  const index_t* bounds_of(Query* queries) {
    if (stride_ >= n_ / tuning::near_search_part || !are_found_nearby(queries)) {
      serial::search_together<Upper, batch>(sorted_, 0, n_, queries, bounds_, less_);
    }
    const index_t step = bounds_[batch - 1] - bounds_[0];
    const index_t stride = larger(step, -step) * group / batch;
    // One batch whose ends happen to be close says little.
    stride_ = is_first_ ? stride : larger(stride, stride_ - stride_ / 4);
    rises_ = step >= 0;
    is_first_ = false;
    return bounds_;
  }

 private:
  static constexpr index_t group = 8;

  template <class Query>
  IMPEL_INLINE bool are_found_nearby(Query* queries) {
    IMPEL_NOTE_PATH("nearby search");
    const index_t width = lesser(n_, index_t{2} << detail::bit_width(stride_ + group / 2));
    const index_t behind = rises_ ? width / 8 : width - width / 8;
    bool is_at_edge = false;
    for (index_t first = 0, last = bounds_[batch - 1]; first < batch; first += group) {
      const index_t start = lesser(larger<index_t>(last - behind, 0), n_ - width);
      serial::search_together<Upper, group>(sorted_, start, width, queries + first, bounds_ + first,
                                            less_);
      // A bound at an edge of the window may lie beyond it.
      const index_t low_edge = start > 0 ? start : -1;
      const index_t high_edge = start + width < n_ ? start + width : n_ + 1;
      for (index_t k = first; k < first + group; ++k) {
        is_at_edge |= static_cast<std::size_t>(bounds_[k] - low_edge - 1) >=
                      static_cast<std::size_t>(high_edge - low_edge - 1);
      }
      last = bounds_[first + group - 1];
    }
    return !is_at_edge;
  }

  Key* sorted_;
  index_t n_;
  Less& less_;
  index_t bounds_[batch];
  /// About how far apart the answers of two groups have been.
  index_t stride_ = n_;
  bool rises_ = true;
  bool is_first_ = true;
};

IMPEL_ANY_SIDE
template <search_result Result, class Sorted, class Queries, class Out, class Less>
IMPEL_HOST_DEVICE void search_each(Sorted sorted, index_t n, Queries queries, index_t m, Out out,
                                   Less& less) {
  constexpr bool upper = Result == search_result::upper_bound;
  using number = std::remove_const_t<view_element_t<Queries>>;
  index_t at = 0;
  if constexpr (on_host && std::is_pointer_v<Sorted> &&
                (std::is_pointer_v<Queries> || std::is_arithmetic_v<number>)) {
    batch_search<upper, std::remove_pointer_t<Sorted>, Less> search(sorted, n, less);
    constexpr index_t batch = tuning::search_batch;
    const auto answer = [&](auto* asked) {
      const index_t* const bounds = search.bounds_of(asked);
      for (index_t k = 0; k < batch; ++k) {
        detail::assign(out[at + k],
                       serial::answer_at<Result>(bounds[k], sorted, n, asked[k], less));
      }
    };
    for (; n > 0 && at + batch <= m; at += batch) {
      if constexpr (std::is_pointer_v<Queries>) {
        answer(queries + at);
      } else {
        number numbers[batch];
        for (index_t k = 0; k < batch; ++k) numbers[k] = queries[at + k];
        answer(numbers + 0);
      }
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
