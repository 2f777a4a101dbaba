// The segmented primitives. Threads take blocks of equal numbers of steps.
#pragma once

#include "../schedule/blocks.h"
#include "../serial/segmented.h"
#include "../sort/segmented_sort.h"
#include "radix_sort.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::threads {

template <class Segments, class Function>
void run_segmented_bulk(context& c, Segments segments, Function function) {
  if (c.is_query()) return;
  threads::spread(c, segments.steps(), [&](index_t first, index_t count) {
    serial::visit_items(segments, segments.cut(first), segments.cut(first + count), function);
  });
}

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
    const index_t open = detail::lesser(size, to.item - segments.start_of(to.segment));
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
          const index_t end = detail::lesser(segments.end_of(from.segment++), to.item);
          serial::scan_from<Seed::exclusive>(ins + 0, from.item, end, outs + 0, *earlier, op);
        }
        serial::scan_segments(ins + 0, segments, from.segment, to, outs + 0, seed, op);
      });
}

/// All threads sort each long segment together. Each of the others goes to one thread.
template <class Key, class Values, class Segments, class Less>
void run_segmented_sort(context& c, keyed<Key*, Values> rows, length n, Segments segments,
                        Less less) {
  const index_t steps = c.steps_of(n, segments);
  if (c.stays_serial(steps, tuning::worth_segmented_sort)) {
    serial::context alone = c.alone();
    return serial::run_segmented_sort(alone, rows, n, segments, less);
  }
  const index_t short_limit = larger(tuning::long_segment, c.length_of(n) / (4 * c.width()));
  index_t longest_short = 0;
  if (c.is_query()) {
    serial::sort_segment(c, rows, 0, n.bound, less);
    longest_short = lesser(n.bound, short_limit);
  } else {
    for (index_t segment = 0, count = segments.count.get(); segment < count; ++segment) {
      if (const index_t size = segments.size_of(segment); size > short_limit) {
        serial::sort_segment(c, rows, segments.start_of(segment), size, less);
      } else {
        longest_short = larger(longest_short, size);
      }
    }
  }
  if (longest_short < 2) return;

  // Only this thread may use the policy's allocator, so it asks what each of the others will need.
  const auto alone_in = [](arena& room) {
    serial::context alone;
    alone.take_from(room);
    return alone;
  };
  arena query;
  serial::context measuring = alone_in(query);
  serial::sort_segment(measuring, rows, 0, longest_short, less);
  const std::size_t bytes = query.peak() + arena::granule;
  const stages<char> memory(c, static_cast<index_t>(bytes));
  if (c.is_query()) return;
  const blocks parts = cut(c, 0, steps);
  team(c).run_any_order(parts.count(), [&](int worker, index_t block) {
    arena room(memory.of(worker), bytes);
    serial::context alone = alone_in(room);
    const index_t last = segments.cut(parts.start_of(block) + parts.size_of(block)).segment;
    for (index_t segment = segments.cut(parts.start_of(block)).segment; segment < last; ++segment) {
      if (const index_t size = segments.size_of(segment); size <= short_limit) {
        serial::sort_segment(alone, rows, segments.start_of(segment), size, less);
      }
    }
  });
}

}  // namespace detail::threads
IMPEL_NAMESPACE_END
