// Prefix sums within each segment. Threads take blocks of equal numbers of steps.
#pragma once

#include "../serial/segmented_scan.h"
#include "segmented_reduce.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class In, class Segments, class Out, class Seed, class Operator>
void run_segmented_scan(context& c, In in, length n, Segments segments, Out out, Seed seed,
                        Operator op) {
  using T = typename Seed::type;
  const index_t steps = c.steps_of(n, segments);
  if (c.folds_serially(steps, tuning::worth_segmented_fold)) {
    if (c.is_query()) return;
    return serial::scan_segments(in, segments, 0, {segments.count.get(), segments.end()}, out, seed,
                                 op);
  }
  const per_thread<In> ins(c, in);
  const per_thread<Out> outs(c, out);
  threads::fold_across_blocks<T>(
      c, ins, segments, steps, op,
      [&](segment_cut from, segment_cut to, optional_storage<T>& earlier) {
        if (earlier) {
          if constexpr (Seed::has_value) *earlier = serial::combine<T>(op, T(seed.value), *earlier);
          const index_t end = lesser(segments.end_of(from.segment++), to.item);
          serial::scan_from<Seed::exclusive>(ins + 0, from.item, end, outs + 0, *earlier, op);
        }
        serial::scan_segments(ins + 0, segments, from.segment, to, outs + 0, seed, op);
      });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
