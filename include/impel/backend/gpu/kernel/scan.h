// scan.
#pragma once

#include "../block/look_back.h"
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
    const int tile = claim_tile(states.words, chain.tile);
    const auto span = tile_span::of(tile, max_threads * per_thread, count.get());
    if (span.size == 0) return;
    T* items = stage_tile<T>(in, span, memory);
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
    for (; i < mine.end; ++i) scan_item<Seed::exclusive>(running.fold, items + i, op);
    sync_block();
    write_staged(items, span.size, out + span.start);
  }
};

template <class In, class Out, class Seed, class Op,
          std::enable_if_t<is_light<typename Seed::type>, int> = 0>
void run_scan(context& call, In in, length count, Out out, Seed seed, Op op) {
  using kernel = scan_kernel<In, Out, Seed, Op>;
  if (count.bound == 0) return;
  const tile_shape shape =
      shape_tiles<kernel>(call, tuning::chained, count.bound, bytes_of<typename Seed::type>);
  launch_chained(call, shape, count.bound, kernel{in, count, out, seed, {op}});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
