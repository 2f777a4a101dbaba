// partition: the kept items move once, and the rejected ones twice unless there is one tile.
#pragma once

#include "elementwise.h"
#include "select.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

struct selection_counts {
  index_t kept;
  index_t rejected;
};

/// Passes a selection's count on, and leaves both outputs' lengths for the kernels that follow.
template <class Sink>
struct counting_sink {
  Sink sink;
  length count;
  /// Null if none follow.
  selection_counts* counts;

  IMPEL_DEVICE void operator()(index_t kept) const {
    if (counts) *counts = {kept, count.get() - kept};
    sink(kept);
  }
};

/// Copies the rejected items to where the kept ones end.
template <class T, class Data>
struct append_step {
  static constexpr int width = 4;
  static constexpr bool has_groups = false;
  T* rejected;
  Data data;
  const selection_counts* counts;

  IMPEL_DEVICE void run_singly(index_t start, int size) const {
    const index_t place = counts->kept + start;
    across_block<4>(
        size, [&](int i) { return rejected[start + i]; },
        [&](int i, T& item) { detail::assign(data[place + i], item); });
  }
};

template <class Data, class Keep, class Sink,
          std::enable_if_t<is_light<view_value_t<Data>>, int> = 0>
void run_partition(context& call, Data data, length count, Keep keep, Sink sink) {
  using T = view_value_t<Data>;
  using select =
      select_kernel<Data, Keep, Data, detail::constructing<T*>, counting_sink<Sink>, true>;
  const tile_shape shape = select::shape_for(call, count.bound);
  const bool is_one_tile = count.bound <= shape.items();
  const scratch<selection_counts, context> counts(call, is_one_tile ? 0 : 1);
  const scratch<T, context> rejected(call, is_one_tile ? 0 : count.bound);
  launch_chained(call, shape, count.bound,
                 select{data, count, keep, data, {rejected.data()}, {sink, count, counts.data()}});
  if (is_one_tile) return;
  launch_elementwise(call, length(count.bound, &counts.data()->rejected),
                     append_step<T, Data>{rejected.data(), data, counts.data()});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
