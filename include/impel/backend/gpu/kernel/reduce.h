// reduce and find, each in one launch: the last block folds the blocks' results.
#pragma once

#include "../block/look_back.h"
#include "../block/sweep.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Returns true in one thread of the grid, whose `mine` is then the fold of the first
/// `busy_threads` threads' values. Only the last block waits, so it does not matter when the others
/// start.
template <class T, int Threads, class Op>
IMPEL_DEVICE IMPEL_INLINE bool fold_grid(bare_optional<T>& mine, index_t busy_threads,
                                         block_scan<T, Threads>& waves, tile_states<T> partials,
                                         const Op& op) {
  const index_t left = busy_threads - index_t{block_index()} * Threads;
  auto busy = static_cast<int>(larger<index_t>(0, lesser<index_t>(Threads, left)));
  IMPEL_UNROLL_BY(1)
  for (bool is_final = block_count() == 1;; is_final = true) {
    if (busy > 0) mine.set(waves.reduce(mine, busy, op).value);
    if (is_final) return thread_index() == 0;
    if (thread_index() == 0 && busy > 0)
      partials.publish(block_index(), partials.own_total, mine.value);
    if (block_index() != block_count() - 1) return false;

    const auto count = static_cast<int>(divide_up(busy_threads, Threads));
    IMPEL_UNROLL_BY(1)
    for (int block = thread_index(); block < count; block += Threads) {
      bare_optional<T> partial;
      while (partials.read(block, partial) == partials.unknown) pause();
      if (block >= Threads) partial.set(op(mine.value, partial.value));
      mine = partial;
    }
    busy = lesser(count, Threads);
    sync_block();
  }
}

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
  tile_states<T> partials{};

  IMPEL_DEVICE void operator()(shared& waves, tile_memory /*unused*/) const {
    const index_t n = count.get();
    const index_t threads = index_t{block_count()} * max_threads;
    const index_t mine = index_t{block_index()} * max_threads + thread_index();
    // The operator has no identity, so each thread starts from an item of its own.
    bare_optional<T> fold;
    if (mine < n) fold.set(static_cast<T>(in[mine]));
    sweep<In>::run(in, threads, n, [&](auto&& item, index_t /*i*/) {
      fold.set(static_cast<T>(op(fold.value, item)));
    });
    const auto combine = [&](T& a, T& b) { return static_cast<T>(op(a, b)); };
    if (!gpu::fold_grid(fold, lesser(n, threads), waves, partials, combine)) return;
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
  tile_states<index_t> partials{};

  IMPEL_DEVICE void operator()(shared& waves, tile_memory /*unused*/) const {
    const index_t n = count.get();
    bare_optional<index_t> found;
    found.set(n);
    // The spare first word holds the distance from the earliest match so far to the range's end.
    auto* earliest_word = reinterpret_cast<unsigned long long*>(partials.words);
    unsigned long long known = 0;
    sweep<Flags>::run(
        flags, 0, n,
        [&](auto&& flag, index_t i) { found.value = detail::lesser(found.value, flag ? i : n); },
        [&](index_t start) {
          if (!earliest_word) return found.value == n;
          if (found.value < n) {
            const auto distance = static_cast<unsigned long long>(n - found.value);
            if (distance > load_relaxed(earliest_word)) {
              atomicMax(earliest_word, distance);
            }
            return false;
          }
          // Acting on the last tile's reading keeps this load off the critical path.
          const index_t earliest = n - static_cast<index_t>(known);
          known = load_relaxed(earliest_word);
          return start < earliest;
        });
    const auto earlier = [](index_t a, index_t b) { return lesser(a, b); };
    if (gpu::fold_grid(found, index_t{block_count()} * max_threads, waves, partials, earlier))
      sink(found.value);
  }
};

template <class T, class In, class Kernel>
void launch_reduction(context& call, index_t count, Kernel kernel) {
  constexpr index_t per_block = tuning::reduce_threads * tuning::reduce_least_items;
  index_t blocks = larger<index_t>(1, divide_up(count, per_block));
  if (blocks > 1) {
    const index_t spread = lesser<index_t>(blocks, call.multiprocessors());
    const index_t resident =
        index_t{call.multiprocessors()} * tuning::reduce_blocks_per_multiprocessor;
    blocks =
        detail::larger(spread, detail::lesser(resident, count / (index_t{2} * sweep<In>::tile)));
  }
  const zeroed_scratch zeros(call, tile_states<T>::bytes_for(blocks));
  kernel.partials.words = zeros.as<std::uint64_t>();
  gpu::launch(call, {blocks, Kernel::max_threads}, kernel);
}

/// A reduction holds one value a thread and no tile, so it can afford larger types.
template <class T>
inline constexpr bool is_light_fold = is_plain_bytes<T> && sizeof(T) <= 128 &&
                                      alignof(T) <= vector_bytes;

template <class In, class T, class Op, class Sink, std::enable_if_t<is_light_fold<T>, int> = 0>
void run_reduce(context& call, In in, length count, T init, Op op, Sink sink) {
  gpu::launch_reduction<T, In>(call, count.bound,
                               reduce_kernel<In, T, Op, Sink>{in, count, init, op, sink});
}

template <class Flags, class Sink>
void run_find(context& call, Flags flags, length count, Sink sink) {
  gpu::launch_reduction<index_t, Flags>(call, count.bound,
                                        find_kernel<Flags, Sink>{flags, count, sink});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
