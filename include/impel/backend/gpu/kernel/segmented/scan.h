// segmented_scan: one launch marks the segments' ends, and a chained scan follows the marks.
#pragma once

#include "../scan.h"
#include "marks.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class In, class Segments, class Out, class Seed, class Op>
struct segmented_scan_kernel {
  using T = typename Seed::type;
  using fold_t = run_fold<T, false>;
  static constexpr int max_threads = tuning::chained.threads;
  using shared = chained_scan<fold_t, max_threads>;

  In in;
  Segments segments;
  end_marks marks;
  Out out;
  Seed seed;
  folding<T, Op> op;
  int per_thread;
  tile_states<fold_t> states;

  IMPEL_DEVICE void operator()(shared& chain, tile_memory memory) const {
    const int tile = gpu::claim_tile(states.words, chain.tile);
    const index_t first = segments.start_of(0);
    auto span = tile_span::of(tile, max_threads * per_thread, segments.end() - first);
    if (span.size == 0) return;
    span.start += first;
    T* items = gpu::stage_tile<T>(in, span, memory);
    const auto mine = thread_span::of(span.size, per_thread);
    const std::uint64_t ends = marks.from(span.start + mine.begin);
    finish_staging();

    const bare_optional<fold_t> fold =
        gpu::fold_marked(items, mine, ends, op, [](int /*i*/, T& /*fold*/) {});
    carry<fold_t> earlier = chain.carry_into(fold, mine.busy_threads, tile, states,
                                             join_runs<T, false, folding<T, Op>>{op});
    if (mine.has_items()) gpu::scan_own_runs<6>(items, mine, ends, earlier, seed, op);
    sync_block();
    gpu::write_staged(items, span.size, out + span.start);
  }
};

template <class In, class Segments, class Out, class Seed, class Op,
          std::enable_if_t<is_light<typename Seed::type>, int> = 0>
void run_segmented_scan(context& call, In in, length count, Segments segments, Out out, Seed seed,
                        Op op) {
  using kernel = segmented_scan_kernel<In, Segments, Out, Seed, Op>;
  const index_t n = count.bound;
  const tile_shape shape =
      gpu::shape_tiles<kernel>(call, tuning::chained, n, bytes_of<typename Seed::type>);
  const std::size_t state_bytes = tile_states<typename kernel::fold_t>::bytes_for(shape.tiles(n));
  const zeroed_scratch zeros(call, state_bytes + end_marks::bytes_for(n));
  const end_marks marks =
      gpu::mark_segments(call, segments, n, zeros.as<unsigned>() + state_bytes / sizeof(unsigned));
  std::uint64_t* states = state_bytes == 0 ? nullptr : zeros.as<std::uint64_t>();
  gpu::launch(call, shape.over(n),
              kernel{in,
                     segments,
                     marks,
                     out,
                     seed,
                     {op},
                     shape.per_thread,
                     {states, call.is_deterministic()}});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
