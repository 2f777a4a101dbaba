// reduce and find, each in one launch: the last block to finish folds the blocks' results.
#pragma once

#include "../block/scan.h"
#include "../block/sweep.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Where the blocks of a reduction meet. Both are null for a single block.
template <class T>
struct meeting {
  struct zeroed {
    unsigned arrivals;
    /// For find: the distance from the earliest match so far to the range's end.
    unsigned long long earliest;
  };
  zeroed* state;
  holder<T>* partials;

  /// Returns true in one thread of the grid, whose `mine` is then the fold of the first
  /// `busy_threads` threads' values.
  template <class Shared, class Op>
  IMPEL_DEVICE IMPEL_INLINE bool fold(holder<T>& mine, index_t busy_threads, Shared& shared,
                                      const Op& op) const {
    const index_t earlier = index_t{block_index()} * block_size();
    auto busy =
        static_cast<int>(larger<index_t>(0, lesser<index_t>(block_size(), busy_threads - earlier)));
    IMPEL_UNROLL_BY(1)
    for (bool is_final = block_count() == 1;; is_final = true) {
      if (busy > 0) mine.set(shared.reduce(mine, busy, op).value);
      if (is_final) return thread_index() == 0;
      if (thread_index() == 0 && busy > 0) partials[block_index()].set(mine.value);
      if (!is_last_to_arrive(&state->arrivals)) return false;
      const auto count = static_cast<int>(divide_up(busy_threads, block_size()));
      busy = lesser(count, block_size());
      if (thread_index() < busy) mine.set(partials[thread_index()].value);
      IMPEL_UNROLL_BY(1)
      for (int i = thread_index() + block_size(); i < count; i += block_size()) {
        mine.set(op(mine.value, partials[i].value));
      }
    }
  }
};

template <class In, class T, class Op, class Sink>
struct reduce_kernel {
  static constexpr int max_threads = tuning::reduce_threads;
  static constexpr int resident_blocks =
      sizeof(T) <= 8 ? tuning::reduce_blocks_per_multiprocessor : 1;
  using shared = block_scan<T, max_threads>;

  In in;
  length count;
  T init;
  Op op;
  Sink sink;
  meeting<T> blocks{};

  IMPEL_DEVICE void operator()(shared& waves, tile_memory /*unused*/) const {
    const index_t n = count.get();
    const index_t threads = index_t{block_count()} * max_threads;
    const index_t mine = index_t{block_index()} * max_threads + thread_index();
    // The operator has no identity, so each thread starts from an item of its own.
    holder<T> fold;
    if (mine < n) fold.set(static_cast<T>(in[mine]));
    sweep<In>::run(
        in, threads, n,
        [&](auto&& item, index_t /*i*/) { fold.set(static_cast<T>(op(fold.value, item))); },
        [](index_t /*start*/) { return true; });
    const auto combine = [&](T& a, T& b) { return static_cast<T>(op(a, b)); };
    if (!blocks.fold(fold, lesser(n, threads), waves, combine)) return;
    T first = init;
    sink(n > 0 ? combine(first, fold.value) : first);
  }
};

template <class Flags, class Sink>
struct find_kernel {
  static constexpr int max_threads = tuning::reduce_threads;
  static constexpr int resident_blocks = tuning::reduce_blocks_per_multiprocessor;
  using shared = block_scan<index_t, max_threads>;

  Flags flags;
  length count;
  Sink sink;
  meeting<index_t> blocks{};

  IMPEL_DEVICE void operator()(shared& waves, tile_memory /*unused*/) const {
    const index_t n = count.get();
    holder<index_t> found;
    found.set(n);
    unsigned long long known = 0;
    sweep<Flags>::run(
        flags, 0, n,
        [&](auto&& flag, index_t i) { found.value = lesser(found.value, flag ? i : n); },
        [&](index_t start) {
          if (!blocks.state) return found.value == n;
          if (found.value < n) {
            const auto distance = static_cast<unsigned long long>(n - found.value);
            if (distance > load_relaxed(&blocks.state->earliest)) {
              atomicMax(&blocks.state->earliest, distance);
            }
            return false;
          }
          // Acting on the last tile's reading keeps this load off the critical path.
          const index_t earliest = n - static_cast<index_t>(known);
          known = load_relaxed(&blocks.state->earliest);
          return start < earliest;
        });
    const auto earlier = [](index_t a, index_t b) { return lesser(a, b); };
    if (blocks.fold(found, index_t{block_count()} * max_threads, waves, earlier)) sink(found.value);
  }
};

template <class T, class In, class Kernel>
void launch_reduction(context& call, index_t count, Kernel kernel) {
  // A second block pays only when each has a few items a thread.
  constexpr index_t per_block = tuning::reduce_threads * 8;
  index_t blocks = larger<index_t>(1, divide_up(count, per_block));
  if (blocks > 1) {
    const index_t spread = lesser<index_t>(blocks, call.multiprocessors());
    const index_t resident =
        index_t{call.multiprocessors()} * tuning::reduce_blocks_per_multiprocessor;
    blocks = larger(spread, lesser(resident, count / (index_t{2} * sweep<In>::tile)));
  }
  using state = typename meeting<T>::zeroed;
  const scratch<holder<T>, context> partials(call, blocks > 1 ? blocks : 0);
  const zeroed_scratch zeros(call, blocks > 1 ? sizeof(state) : 0);
  kernel.blocks = {zeros.as<state>(), partials.data()};
  launch(call, {blocks, Kernel::max_threads}, kernel);
}

/// A reduction holds one value a thread and no tile, so it can afford larger types.
template <class T>
inline constexpr bool is_light_fold = is_plain_bytes<T> && sizeof(T) <= 128 &&
                                      alignof(T) <= vector_bytes;

template <class In, class T, class Op, class Sink, std::enable_if_t<is_light_fold<T>, int> = 0>
void run_reduce(context& call, In in, length count, T init, Op op, Sink sink) {
  launch_reduction<T, In>(call, count.bound,
                          reduce_kernel<In, T, Op, Sink>{in, count, init, op, sink});
}

template <class Flags, class Sink>
void run_find(context& call, Flags flags, length count, Sink sink) {
  launch_reduction<index_t, Flags>(call, count.bound, find_kernel<Flags, Sink>{flags, count, sink});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
