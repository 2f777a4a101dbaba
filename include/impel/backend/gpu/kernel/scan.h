// scan and scan_by_key.
#pragma once

#include "../block/look_back.h"
#include "../block/runs.h"
#include "../block/stage.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Holds an operator's result to the accumulator's type.
template <class T, class Op>
struct folding {
  Op op;

  IMPEL_DEVICE IMPEL_INLINE T operator()(T& a, T& b) const { return static_cast<T>(op(a, b)); }
};

/// Folds `item` into `running`, and replaces it with its scan result.
template <bool Exclusive, class T, class Op>
IMPEL_DEVICE IMPEL_INLINE void scan_item(bare_optional<T>& running, T* item, const Op& op) {
  T value = *item;
  if constexpr (Exclusive) detail::construct(item, running.value);
  running.set(op(running.value, value));
  if constexpr (!Exclusive) detail::construct(item, running.value);
}

template <class In, class Out, class Seed, class Op>
struct scan_kernel {
  using T = typename Seed::type;
  static constexpr int max_threads = tuning::chained.threads;
  using shared = chained_scan<T, max_threads>;

  In in;
  length count;
  Out out;
  Seed seed;
  folding<T, Op> op;
  int per_thread = 0;
  tile_states<T> states{};

  IMPEL_DEVICE void operator()(shared& chain, tile_memory memory) const {
    const int tile = gpu::claim_tile(states.words, chain.tile);
    const auto span = tile_span::of(tile, max_threads * per_thread, count.get());
    if (span.size == 0) return;
    T* items = gpu::stage_tile<T>(in, span, memory);
    const auto mine = thread_span::of(span.size, per_thread);
    finish_staging();

    bare_optional<T> fold;
    if (mine.has_items()) fold.set(items[mine.begin]);
    IMPEL_UNROLL_BY(4)
    for (int i = mine.begin + 1; i < mine.end; ++i) fold.set(op(fold.value, items[i]));

    bare_optional<T> first;
    if constexpr (Seed::has_value) first.set(seed.value);
    carry<T> running = chain.carry_into(fold, mine.busy_threads, tile, states, op,
                                        Seed::has_value ? &first : nullptr);
    int i = mine.begin;
    if (!running.exists) running.fold.set(items[i++]);
    IMPEL_UNROLL_BY(4)
    for (; i < mine.end; ++i) gpu::scan_item<Seed::exclusive>(running.fold, items + i, op);
    sync_block();
    gpu::write_staged(items, span.size, out + span.start);
  }
};

template <class In, class Out, class Seed, class Op,
          std::enable_if_t<is_light<typename Seed::type>, int> = 0>
void run_scan(context& call, In in, length count, Out out, Seed seed, Op op) {
  using kernel = scan_kernel<In, Out, Seed, Op>;
  if (count.bound == 0) return;
  const tile_shape shape =
      gpu::shape_tiles<kernel>(call, tuning::chained, count.bound, bytes_of<typename Seed::type>);
  gpu::launch_chained(call, shape, count.bound, kernel{in, count, out, seed, {op}});
}

/// Scans a thread's items in place, starting afresh after each one whose bit in `ends` is set.
template <int Unroll, class T, class Seed, class Op>
IMPEL_DEVICE IMPEL_INLINE void scan_own_runs(T* items, thread_span mine, std::uint64_t ends,
                                             carry<run_fold<T, false>>& earlier, const Seed& seed,
                                             const Op& op) {
  const bool continues = earlier.exists && !earlier.fold.value.ends_run();
  std::uint64_t starts = ends << 1 | (continues ? 0U : 1U);
  bare_optional<T> running;
  if (continues) running.set(earlier.fold.value.value);
  if constexpr (Seed::has_value) {
    if (T first = seed.value; continues) running.set(op(first, running.value));
  }
  IMPEL_UNROLL_BY(Unroll)
  for (int i = mine.begin; i < mine.end; ++i, starts >>= 1) {
    if constexpr (Seed::has_value) {
      if ((starts & 1) != 0) running.set(seed.value);
      gpu::scan_item<Seed::exclusive>(running, items + i, op);
    } else {
      T item = items[i];
      running.set((starts & 1) != 0 ? item : op(running.value, item));
      detail::construct(items + i, running.value);
    }
  }
}

template <class Keys, class In, class Out, class Seed, class Equal, class Op>
struct scan_by_key_kernel {
  using T = typename Seed::type;
  using key_t = view_value_t<Keys>;
  using fold_t = run_fold<T, false>;
  static constexpr int max_threads = tuning::chained.threads;
  using shared = chained_scan<fold_t, max_threads>;

  Keys keys;
  In in;
  length count;
  Out out;
  Seed seed;
  Equal equal;
  folding<T, Op> op;
  int per_thread = 0;
  tile_states<fold_t> states{};

  IMPEL_DEVICE void operator()(shared& chain, tile_memory memory) const {
    const int tile = gpu::claim_tile(states.words, chain.tile);
    const auto span = tile_span::of(tile, max_threads * per_thread, count.get());
    if (span.size == 0) return;
    keyed_tile<key_t, T> staged(keys, in, span, per_thread, memory);
    const thread_span mine = staged.mine;

    std::uint64_t ends = 0;
    bare_optional<fold_t> fold;
    if (mine.has_items()) {
      const T value = staged.fold_runs(equal, op, [&](int i, const T&, const key_t&) {
        ends |= std::uint64_t{1} << (i - mine.begin);
      });
      const bool has_inner_end = (ends & ~(std::uint64_t{1} << (mine.end - 1 - mine.begin))) != 0;
      fold.set(fold_t{value, (has_inner_end ? 2U : 0U) | (staged.ends_run ? 1U : 0U)});
    }
    carry<fold_t> earlier = chain.carry_into(fold, mine.busy_threads, tile, states,
                                             join_runs<T, false, folding<T, Op>>{op});
    if (mine.has_items()) gpu::scan_own_runs<4>(staged.values, mine, ends, earlier, seed, op);
    sync_block();
    gpu::write_staged(staged.values, span.size, out + span.start);
  }
};

template <class Keys, class T>
inline constexpr bool is_light_keyed = is_light<view_value_t<Keys>>&& is_light<T>;

template <class Keys, class In, class Out, class Seed, class Equal, class Op,
          std::enable_if_t<is_light_keyed<Keys, typename Seed::type>, int> = 0>
void run_scan_by_key(context& call, Keys keys, In in, length count, Out out, Seed seed, Equal equal,
                     Op op) {
  using kernel = scan_by_key_kernel<Keys, In, Out, Seed, Equal, Op>;
  if (count.bound == 0) return;
  const tile_shape shape = gpu::shape_tiles<kernel>(
      call, tuning::chained, count.bound, bytes_of<view_value_t<Keys>, typename Seed::type>);
  gpu::launch_chained(call, shape, count.bound, kernel{keys, in, count, out, seed, equal, {op}});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
