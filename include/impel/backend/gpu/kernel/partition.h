// partition: the kept items move once, and the rejected ones twice.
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

/// Passes a selection's count on, and leaves both sides' lengths for the kernels that follow.
template <class Sink>
struct counting_sink {
  Sink sink;
  length count;
  selection_counts* counts;

  IMPEL_DEVICE void operator()(index_t kept) const {
    *counts = {kept, count.get() - kept};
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
  const scratch<selection_counts, context> counts(call, 1);
  const scratch<T, context> rejected(call, count.bound);
  run_select(call, data, count, keep, data, constructing<T>{rejected.data()},
             counting_sink<Sink>{sink, count, counts.data()});
  launch_elementwise(call, length(count.bound, &counts.data()->rejected),
                     append_step<T, Data>{rejected.data(), data, counts.data()});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
