// select and partition for heavy types: the indices are selected, and the items follow.
#pragma once

#include "../partition.h"
#include "steps.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// The same choice, made from `in` wherever it relied on the selected range itself.
template <class Keep, class In>
auto with_own_range(const Keep& keep, const In& in) {
  if constexpr (has_own_range<Keep>) {
    return keep;
  } else if constexpr (compares_with_previous<Keep>) {
    return keep_run_heads<decltype(Keep::equal), In>{keep.equal, in};
  } else {
    return keep_if<decltype(Keep::predicate), In>{keep.predicate, in};
  }
}

template <class In, class Keep, class Kept, class Rejected, class Sink,
          std::enable_if_t<!is_light<view_value_t<In>>, int> = 0>
void run_select(context& call, In in, length count, Keep keep, Kept kept, Rejected rejected,
                Sink sink) {
  const scratch<selection_counts, context> counts(call, 1);
  const scratch<index_t, context> order(call, 2 * count.bound);
  index_t* rejected_order = order.data() + count.bound;
  permuter<In> kept_items(call, is_view<Kept> ? count.bound : 0);
  run_select(call, indices{}, count, with_own_range(keep, in), order.data(), rejected_order,
             counting_sink<Sink>{sink, count, counts.data()});
  if constexpr (is_view<Rejected>) {
    run_copy(call, detail::permute_view(in, rejected_order),
             length(count.bound, &counts.data()->rejected), rejected);
  }
  kept_items.apply(in, order.data(), length(count.bound, &counts.data()->kept), kept);
}

template <class Data, class Keep, class Sink,
          std::enable_if_t<!is_light<view_value_t<Data>>, int> = 0>
void run_partition(context& call, Data data, length count, Keep keep, Sink sink) {
  const scratch<index_t, context> order(call, count.bound);
  permuter<Data> items(call, count.bound);
  run_copy(call, indices{}, count, order.data());
  run_partition(call, order.data(), count, with_own_range(keep, data), sink);
  items.apply(data, order.data(), count, data);
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
