// reduce_by_key.
#pragma once

#include "scan.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// Each thread packs, over its own items, the fold of each run that it ends and the key that starts
/// the next. Only its first fold then needs what came before.
template <class In, class Out, class T, class Equal, class Op, class Sink>
struct reduce_by_key_kernel {
  using key_t = view_value_t<decltype(In::keys)>;
  using fold_t = run_fold<T, true>;
  static constexpr int max_threads = tuning::chained.threads;
  using shared = chained_scan<fold_t, max_threads>;

  In in;
  length count;
  Out out;
  Equal equal;
  folding<T, Op> op;
  Sink sink;
  int per_thread = 0;
  tile_states<fold_t> states{};

  IMPEL_DEVICE void operator()(shared& chain, tile_memory memory) const {
    const int tile = gpu::claim_tile(states.words, chain.tile);
    const auto span = tile_span::of(tile, max_threads * per_thread, count.get());
    if (span.size == 0) {
      if (span.is_last && thread_index() == 0) sink(index_t{0});
      return;
    }
    keyed_tile<key_t, T> staged(in.keys, in.values, span, per_thread, memory);
    const thread_span mine = staged.mine;
    if (tile == 0 && thread_index() == 0) detail::assign(out.keys[0], staged.keys[0]);
    sync_block();

    int packed = mine.begin;
    bare_optional<fold_t> fold;
    if (mine.has_items()) {
      const T value = staged.fold_runs(equal, op, [&](int /*i*/, const T& run, const key_t& next) {
        detail::construct(staged.values + packed, run);
        detail::construct(staged.keys + packed++, next);
      });
      const auto ended = static_cast<unsigned>(packed - mine.begin);
      fold.set(fold_t{value, 2 * ended - (staged.ends_run ? 1U : 0U)});
    }
    carry<fold_t> earlier = chain.carry_into(fold, mine.busy_threads, tile, states,
                                             join_runs<T, true, folding<T, Op>>{op});
    const bool has_earlier = mine.has_items() && earlier.exists;
    if (has_earlier && packed > mine.begin && !earlier.fold.value.ends_run()) {
      T* first = staged.values + mine.begin;
      detail::construct(first, op(earlier.fold.value.value, *first));
    }

    const index_t wave_start = gpu::shuffle(has_earlier ? earlier.fold.value.ended_runs() : 0, 0);
    const index_t runs = span.is_last ? chain.total.value.ended_runs() : -1;
    gpu::for_each_result(packed - mine.begin, per_thread, [&](int item, int rank) {
      const index_t run = wave_start + rank;
      detail::assign(out.values[run], staged.values[item]);
      if (run + 1 != runs) detail::assign(out.keys[run + 1], staged.keys[item]);
    });
    if (span.is_last && thread_index() == 0) sink(runs);
  }
};

template <class Keys, class Values, class Out, class T, class Equal, class Op, class Sink,
          std::enable_if_t<is_light_keyed<Keys, T>, int> = 0>
void run_reduce_by_key(context& call, keyed<Keys, Values> in, length count, Out out,
                       type_box<T> /*accumulator*/, Equal equal, Op op, Sink sink) {
  using kernel = reduce_by_key_kernel<keyed<Keys, Values>, Out, T, Equal, Op, Sink>;
  const tile_shape shape =
      gpu::shape_tiles<kernel>(call, tuning::chained, count.bound, bytes_of<view_value_t<Keys>, T>);
  gpu::launch_chained(call, shape, count.bound, kernel{in, count, out, equal, {op}, sink});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
