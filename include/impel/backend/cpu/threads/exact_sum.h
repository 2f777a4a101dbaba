// Adds floats or doubles with no rounding. Blocks join the total in whatever order they end.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/exact_sum.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class In, class T, class Sink>
void run_exact_sum(context& c, In in, length n, type_box<T> /*term*/, Sink sink) {
  if (c.is_query()) return;
  const index_t count = n.get();
  exact_total<T> total{};
  const per_thread<In> ins(c, in);
  threads::spread(c, divide_up(count, tuning::exact_sum_block), [&](index_t first, index_t steps) {
    const index_t size =
        lesser(steps * tuning::exact_sum_block, count - first * tuning::exact_sum_block);
    const exact_total<T> part = serial::add_exactly<T>(ins + first * tuning::exact_sum_block, size);
    for (int k = 0; k < exact_term<T>::row_count; ++k) {
      if (part.rows[k] != 0) __atomic_fetch_add(total.rows + k, part.rows[k], __ATOMIC_RELAXED);
    }
  });
  sink(total);
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
