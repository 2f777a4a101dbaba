// Adds floats or doubles with no rounding, in one launch and in a time that does not depend on
// their values.
#pragma once

#include "../../common/exact_total.h"
#include "../block/sweep.h"
#include "../block/wave.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// What the blocks of a grid add to, in zeroed global memory.
template <class T>
struct grid_total {
  unsigned long long rows[exact_term<T>::row_count];
  unsigned finished_blocks;
};

/// A term goes to shared counters 16 bits at a time. Each bank has its own copy of every row, so
/// the lanes of a wave never collide.
template <class In, class T, class Sink>
struct exact_sum_kernel {
  using term = exact_term<T>;
  static constexpr int max_threads = sweep<In>::threads;
  static constexpr int resident_blocks = tuning::reduce_blocks_per_multiprocessor;
  static constexpr int banks = 32;
  /// A counter overflows after 2^15 pieces. Half of that is left for a block's last tile.
  static constexpr index_t most_per_block = index_t{banks} << 14;

  struct shared {
    int counters[term::row_count * banks];
    exact_total<T> total;
    bool is_last;
  };

  In in;
  length count;
  Sink sink;
  grid_total<T>* grid;  // Null for a single block.

  IMPEL_DEVICE void operator()(shared& block, tile_memory /*unused*/) const {
    for (int i = thread_index(); i < term::row_count * banks; i += max_threads)
      block.counters[i] = 0;
    sync_block();
    add_terms(block.counters + thread_index() % banks);
    sync_block();
    for (int row = thread_index(); row < term::row_count; row += max_threads) {
      std::int64_t sum = 0;
      for (int k = 0; k < banks; ++k) sum += block.counters[row * banks + (row + k) % banks];
      block.total.rows[row] = sum;
      if (grid && sum != 0) atomicAdd(grid->rows + row, static_cast<unsigned long long>(sum));
    }
    if (grid && !collect(block)) return;
    sync_block();
    if (thread_index() == 0) sink(block.total);
  }

 private:
  IMPEL_DEVICE IMPEL_INLINE void add_terms(int* mine) const {
    const auto add = [&](int row, auto digits) {
      constexpr int pieces = sizeof(T) / 2;
      IMPEL_UNROLL
      for (int k = 0; k < pieces; ++k) {
        const auto piece = static_cast<int>(digits >> (16 * k));
        atomicAdd(mine + (row + 2 * k) * banks, k == pieces - 1 ? piece : piece & 0xffff);
      }
    };
    const auto note = [&](int row) { atomicAdd(mine + row * banks, 1); };
    sweep<In>::run(in, 0, count.get(), [&](auto&& item, index_t /*i*/) {
      term(static_cast<T>(item)).split(add, note);
    });
  }

  /// Returns true in the last block to finish, which then holds the grid's total.
  IMPEL_DEVICE IMPEL_INLINE bool collect(shared& block) const {
    __threadfence();
    sync_block();
    if (thread_index() == 0)
      block.is_last = static_cast<int>(atomicAdd(&grid->finished_blocks, 1U)) == block_count() - 1;
    sync_block();
    if (!block.is_last) return false;
    __threadfence();
    for (int row = thread_index(); row < term::row_count; row += max_threads)
      block.total.rows[row] = static_cast<std::int64_t>(gpu::load_relaxed(grid->rows + row));
    return true;
  }
};

template <class In, class T, class Sink>
void run_exact_sum(context& call, In in, length count, type_box<T> /*term*/, Sink sink) {
  using kernel = exact_sum_kernel<In, T, Sink>;
  static_assert(sweep<In>::tile < kernel::most_per_block);
  index_t blocks = detail::larger<index_t>(1, detail::divide_up(count.bound, sweep<In>::tile));
  if (blocks > 1) {
    const index_t resident = index_t{call.multiprocessors()} * kernel::resident_blocks;
    blocks = detail::lesser(
        blocks, detail::round_up(detail::divide_up(count.bound, kernel::most_per_block), resident));
  }
  const zeroed_scratch zeros(call, blocks > 1 ? sizeof(grid_total<T>) : 0);
  gpu::launch(call, {blocks, kernel::max_threads},
              kernel{in, count, sink, zeros.as<grid_total<T>>()});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
