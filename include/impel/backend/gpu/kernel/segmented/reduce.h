// segmented_reduce in one launch. Each resident block walks its share tile by tile, and the block
// in which a segment ends collects what earlier blocks have folded of it.
#pragma once

#include "../scan.h"
#include "long_reduce.h"
#include "marks.h"
#include "share.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class In, class Segments, class Out, class T, class Op>
struct segmented_reduce_kernel {
  using fold_t = run_fold<T, false>;
  using join_t = join_runs<T, false, folding<T, Op>>;
  static constexpr int max_threads = tuning::segment_fold.threads;
  static constexpr int resident_blocks = sizeof(T) <= 8 ? tuning::segment_fold.resident_blocks : 2;
  /// Odd, to avoid bank conflicts, and few enough for a thread's marks to fit a word.
  static constexpr int per_thread = detail::lesser(
      31, (tuning::segment_fold.shared_kib * 1024 / max_threads / bytes_of<T> - 1) | 1);
  static constexpr int tile_items = max_threads * per_thread;
  /// Copies are quickest between whole cache lines, so all tiles but a block's first start at one.
  static constexpr int line = 128;
  static_assert(tile_items % line == 0);
  static constexpr int tile_bytes = tile_items * bytes_of<T> + line;

  struct shared {
    chained_scan<fold_t, max_threads> chain;
    segment_share share;
    unsigned ends[max_threads];
    /// This block's part of a segment that began in an earlier one.
    bare_optional<T> late_part;
  };

  In in;
  Segments segments;
  Out out;
  T init;
  folding<T, Op> op;
  /// Each block's fold of the segment that it leaves open.
  tile_states<fold_t> open_folds;

  IMPEL_DEVICE void operator()(shared& block, tile_memory memory) const {
    const int part = gpu::claim_tile(open_folds.words, block.chain.tile);
    block.ends[thread_index()] = 0;
    block.share.find(segments, part);
    const segment_cut& from = block.share.ends[0];
    const segment_cut& to = block.share.ends[1];
    T* room = static_cast<T*>(align_up(memory.take<char>(tile_bytes), line));

    // A thread serves every `max_threads`th segment, so threads need not agree on where they are.
    index_t next = from.segment + thread_index();
    index_t start = from.item;
    IMPEL_UNROLL_BY(1)
    do {
      const auto size =
          static_cast<int>(lesser(tile_items - (start & (line - 1)), to.item - start));
      T* items = gpu::start_staging(in + start, size, room);

      const index_t past = for_each_end(next, to.segment, start, size, [&](index_t, int, int end) {
        const auto last = static_cast<unsigned>(end - 1);
        if (end > 0) atomicOr(block.ends + last / per_thread, 1U << last % per_thread);
      });
      finish_staging();
      if (size > 0) fold_tile(block, items, size, start != from.item);
      sync_block();
      for_each_end(
          next, lesser(past, to.segment), start, size, [&](index_t segment, int begin, int end) {
            if (segment == from.segment && segments.start_of(segment) < from.item) {
              if (end > 0) block.late_part.set(items[end - 1]);
            } else {
              T first = init;
              detail::assign(out[segment], begin < end ? op(first, items[end - 1]) : first);
            }
          });
      sync_block();
      next = past;
      start += size;
    } while (start < to.item);

    if (block_count() == 1) return;
    if (thread_index() == 0)
      open_folds.publish(part, open_folds.own_total, block.chain.total.value);
    if (from.segment < to.segment && segments.start_of(from.segment) < from.item)
      finish_first_segment(block, part);
  }

  /// Calls `visit(segment, begin, end)` for this thread's segments in [segment, limit) that end
  /// within a tile, and returns the first that does not. A `begin` before the tile is -1.
  template <class Visit>
  IMPEL_DEVICE IMPEL_INLINE index_t for_each_end(index_t segment, index_t limit, index_t start,
                                                 int size, Visit visit) const {
    constexpr int batch = 4;
    IMPEL_UNROLL_BY(1)
    while (segment < limit) {
      int begins[batch];
      int ends[batch];
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k) {
        const index_t which = lesser(segment + k * max_threads, limit - 1);
        begins[k] = static_cast<int>(detail::larger<index_t>(-1, segments.start_of(which) - start));
        ends[k] =
            static_cast<int>(detail::lesser<index_t>(size + 1, segments.end_of(which) - start));
      }
      IMPEL_UNROLL
      for (int k = 0; k < batch; ++k, segment += max_threads) {
        if (segment >= limit || ends[k] > size) return segment;
        visit(segment, begins[k], ends[k]);
      }
    }
    return segment;
  }

  /// Replaces each item that ends a segment with the fold of the block's items of that segment.
  IMPEL_DEVICE IMPEL_INLINE void fold_tile(shared& block, T* items, int size,
                                           bool follows_tile) const {
    const auto mine = thread_span::of(size, per_thread);
    const unsigned ends = block.ends[thread_index()];
    block.ends[thread_index()] = 0;
    bare_optional<fold_t> fold;
    if (ballot(ends != 0 || mine.end - mine.begin < per_thread) == 0) {
      bare_optional<T> sum;
      sum.set(items[mine.begin]);
      IMPEL_UNROLL
      for (int k = 1; k < per_thread; ++k) sum.set(op(sum.value, items[mine.begin + k]));
      fold.set(fold_t{sum.value, 0});
    } else {
      fold = gpu::fold_marked(items, mine, ends, op, [&](int i, const T& so_far) {
        detail::construct(items + i, so_far);
      });
    }
    const bare_optional<fold_t> before = block.chain.total;
    carry<fold_t> earlier = block.chain.carry_into(fold, mine.busy_threads, 0, {}, join_t{op},
                                                   follows_tile ? &before : nullptr);
    if (ends != 0 && earlier.exists && !earlier.fold.value.ends_run()) {
      T* first = items + mine.begin + lowest_lane(ends);
      detail::construct(first, op(earlier.fold.value.value, *first));
    }
  }

  /// The grouping follows from the offsets alone, so timing cannot change the rounding.
  IMPEL_DEVICE IMPEL_INLINE void finish_first_segment(shared& block, int part) const {
    const segment_cut from = block.share.ends[0];
    const index_t first_step =
        segments.start_of(from.segment) - segments.start_of(0) + from.segment;
    const auto first_part = static_cast<int>(first_step / segment_share::steps_each(segments));
    if (first_part < 0 || first_part >= part) return;
    const auto mine = thread_span::of(part - first_part, divide_up(part - first_part, max_threads));
    bare_optional<fold_t> fold;
    IMPEL_UNROLL_BY(1)
    for (int i = mine.begin; i < mine.end; ++i) {
      bare_optional<fold_t> open;
      while (open_folds.read(first_part + i, open) == open_folds.unknown) pause();
      if (i > mine.begin) open.set(join_t{op}(fold.value, open.value));
      fold = open;
    }
    fold = block.chain.waves.reduce(fold, mine.busy_threads, join_t{op});
    if (thread_index() != 0) return;
    bare_optional<T> sum;
    sum.set(init);
    sum.set(op(sum.value, fold.value.value));
    if (segments.end_of(from.segment) > from.item) sum.set(op(sum.value, block.late_part.value));
    detail::assign(out[from.segment], sum.value);
  }
};

template <class In, class Segments, class Out, class T, class Op,
          std::enable_if_t<is_light<T>, int> = 0>
void run_segmented_reduce(context& call, In in, length n, Segments segments, Out out, T init,
                          Op op) {
  if (segments.count.bound == 0) return;
  if (gpu::reduce_long_segments(call, in, n.bound, segments, out, init, op)) return;
  using kernel = segmented_reduce_kernel<In, Segments, Out, T, Op>;
  const index_t blocks =
      detail::lesser(detail::divide_up(n.bound + segments.count.bound, 8 * kernel::max_threads),
                     index_t{kernel::resident_blocks} * call.multiprocessors());
  const zeroed_scratch zeros(call, tile_states<typename kernel::fold_t>::bytes_for(blocks));
  gpu::launch(call, {blocks, kernel::max_threads, kernel::tile_bytes + tile_memory::slack_bytes},
              kernel{in, segments, out, init, {op}, {zeros.as<std::uint64_t>(), true}});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
