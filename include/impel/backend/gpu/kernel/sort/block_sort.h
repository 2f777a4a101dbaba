// Sorts each tile by itself: all of a short sort, and the first step of a long merge_sort.
#pragma once

#include "../../block/merge.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Key, class Less>
struct block_sort_kernel {
  static constexpr int max_threads = tuning::block_sort.threads;
  static constexpr int most_per_thread = tuning::block_sort_items(sizeof(Key));
  static constexpr int resident_blocks = tuning::block_sort.resident_blocks;
  static constexpr int item_bytes = 2 * bytes_of<Key>;
  using seams_t = seam_check<is_sure_order<Key, Less> ? 0 : 2>;
  using shared = no_shared;

  Key* in;
  length count;
  Key* out;
  Less less;
  int per_thread;

  /// The largest tile that fits, or for fewer items, as few a thread as will do. Threads come in
  /// whole waves of any size.
  static tile_shape shape_for(context& call, index_t items) {
    constexpr int wave = 64;
    const int overhead = 2 * tile_overhead(item_bytes) + seams_t::bytes(max_threads);
    const int room = lesser(tuning::block_sort.shared_kib * 1024, call.shared_bytes()) - overhead;
    const int fitting =
        lesser(int{max_threads}, room / (most_per_thread * item_bytes) / wave * wave);
    const auto each = static_cast<int>(
        lesser<index_t>(most_per_thread, larger<index_t>(3, divide_up(items, fitting) | 1)));
    const auto threads =
        static_cast<int>(lesser<index_t>(fitting, round_up(divide_up(items, each), wave)));
    return {threads, each, threads * each * item_bytes + overhead};
  }

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory memory) const {
    const auto span = tile_span::of(block_index(), block_size() * per_thread, count.get());
    const int size = span.size;
    seams_t seams(memory);
    Key* sorted = gpu::start_staging(in + span.start, size, memory.take<Key>(size + 1));
    Key* spare = memory.take<Key>(size + 1);
    finish_staging();

    const auto mine = thread_span::of(size, per_thread);
    if (thread_index() == 0 && size > 0) {
      // Merging reads one key past the last run.
      detail::construct(sorted + size, sorted[0]);
      detail::construct(spare + size, sorted[0]);
    }
    sort_own_items(sorted, mine);
    IMPEL_UNROLL_BY(1)
    for (int run_threads = 1; run_threads * per_thread < size; run_threads *= 2) {
      sync_block();
      seams.note(merge_runs(sorted, spare, size, run_threads, mine));
      Key* const merged = spare;
      spare = sorted;
      sorted = merged;
    }
    sync_block();
    if (seams.is_any_torn()) return write_unsorted(span);

    IMPEL_UNROLL_BY(4)
    for (int i = thread_index(); i < size; i += block_size())
      detail::construct(out + span.start + i, sorted[i]);
  }

  IMPEL_DEVICE IMPEL_INLINE void write_unsorted(tile_span span) const {
    if (out == in) return;
    IMPEL_UNROLL_BY(1)
    for (int i = thread_index(); i < span.size; i += block_size())
      detail::construct(out + span.start + i, in[span.start + i]);
  }

  /// Odd-even transposition, which is stable.
  IMPEL_DEVICE IMPEL_INLINE void sort_own_items(Key* tile, thread_span mine) const {
    const int size = mine.end - mine.begin;
    bare_optional<Key> keys[most_per_thread];
    IMPEL_UNROLL
    for (int k = 0; k < most_per_thread; ++k) {
      if (k < size) keys[k].set(tile[mine.begin + k]);
    }
    IMPEL_UNROLL_BY(1)
    for (int round = 0; round < size; round += 2) {
      IMPEL_UNROLL
      for (int step = 0; step < most_per_thread - 1; ++step) {
        const int k = step < most_per_thread / 2 ? 2 * step : 2 * (step - most_per_thread / 2) + 1;
        const bool swaps = k + 1 < size && detail::holds(less, keys[k + 1].value, keys[k].value);
        const bare_optional<Key> key = keys[k];
        keys[k] = swaps ? keys[k + 1] : key;
        keys[k + 1] = swaps ? key : keys[k + 1];
      }
    }
    IMPEL_UNROLL
    for (int k = 0; k < most_per_thread; ++k) {
      if (k < size) detail::construct(tile + mine.begin + k, keys[k].value);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE merge_part merge_runs(Key* from, Key* to, int size, int run_threads,
                                                  thread_span mine) const {
    const int run = run_threads * per_thread;
    const int start = lesser(size, (thread_index() & ~(2 * run_threads - 1)) * per_thread);
    const int middle = lesser(size, start + run);
    const staged_pair<Key> pair{from + start, middle - start, from + middle,
                                lesser(run, size - middle)};
    return pair.merge(
        mine.begin - start, mine.end - start, less,
        [&](int k, Key* /*source*/, const Key& key) { detail::construct(to + start + k, key); });
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
