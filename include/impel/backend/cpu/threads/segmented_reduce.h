// Folds each segment. Threads take blocks of equal numbers of steps.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/segmented_reduce.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

/// Calls `finish(from, to, earlier)` for each block. `earlier` holds the fold of the items that the
/// block's first segment has in earlier blocks, if there are any. All of those are read first.
template <class T, class In, class Segments, class Operator, class Finish>
void fold_across_blocks(context& c, const per_thread<In>& ins, const Segments& segments,
                        index_t steps, Operator& op, const Finish& finish) {
  const blocks parts = cut(c, 0, steps);
  const buffer<segment_cut> memory(c, parts.count() + 1);
  const block_results<T> carries(c, parts.count() + 1);
  if (c.is_query()) return;
  segment_cut* const cuts = memory.data();
  cuts[0] = segments.cut(0);
  team(c).run_any_order(parts.count(), [&](int /*worker*/, index_t block) {
    const index_t size = parts.size_of(block);
    const segment_cut to = cuts[block + 1] = segments.cut(parts.start_of(block) + size);
    const index_t open = lesser(size, to.item - segments.start_of(to.segment));
    if (open <= 0) return;
    // A scan reads these items again.
    const auto items = ins + (to.item - open);
    carries[block + 1].set(serial::fold(items + 1, open - 1, serial::copy_as<T>(items[0]), op));
  });
  for (index_t block = 1; block < parts.count(); ++block) {
    if (!carries[block] || cuts[block].segment != cuts[block + 1].segment) continue;
    *carries[block + 1] = serial::combine<T>(op, *carries[block], *carries[block + 1]);
  }
  team(c).run_any_order(parts.count(), [&](int /*worker*/, index_t block) {
    finish(cuts[block], cuts[block + 1], carries[block]);
  });
}

template <class In, class Segments, class Out, class T, class Operator>
void run_segmented_reduce(context& c, In in, length n, Segments segments, Out out, T init,
                          Operator op) {
  const index_t steps = c.steps_of(n, segments);
  if (c.folds_serially(steps, tuning::worth_segmented_fold)) {
    if (!c.is_query()) serial::fold_segments(in, segments, 0, segments.count.get(), out, init, op);
    return;
  }
  const per_thread<In> ins(c, in);
  const per_thread<Out> outs(c, out);
  threads::fold_across_blocks<T>(
      c, ins, segments, steps, op,
      [&](segment_cut from, segment_cut to, optional_storage<T>& earlier) {
        if (earlier && from.segment < to.segment) {
          const index_t left = segments.end_of(from.segment) - from.item;
          T sum = serial::combine<T>(op, T(init), *earlier);
          detail::assign((outs + 0)[from.segment++], serial::fold(ins + from.item, left, sum, op));
        }
        serial::fold_segments(ins + 0, segments, from.segment, to.segment, outs + 0, init, op);
      });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
