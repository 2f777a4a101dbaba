// segmented_bulk: each wave walks its own steps, with a window of segments in its lanes.
#pragma once

#include "../../../common/segments.h"
#include "../../block/wave.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class Segments, class Function>
struct segmented_bulk_kernel {
  static constexpr int max_threads = tuning::segment_bulk_threads;
  using shared = no_shared;

  Segments segments;
  Function function;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory /*unused*/) const {
    constexpr int block_waves = max_threads / wave_size;
    const index_t waves = index_t{block_count()} * block_waves;
    const index_t steps = segments.steps();
    // Positions within a share have 32 bits.
    const index_t each = lesser(index_t{1} << 30, round_up(divide_up(steps, waves), wave_size));
    IMPEL_UNROLL_BY(1)
    for (index_t step = (index_t{block_index()} * block_waves + wave_index()) * each;
         each > 0 && step < steps; step += waves * each) {
      const segment_cut cut = segments.cut(lesser(steps, step + lane_index() % 2 * each));
      visit(shuffle(cut, 0), shuffle(cut, 1));
    }
  }

  IMPEL_DEVICE IMPEL_INLINE void visit(segment_cut from, segment_cut to) const {
    int done = 0;
    IMPEL_UNROLL_BY(1)
    for (index_t first = from.segment; first <= to.segment; first += wave_size) {
      const index_t mine = detail::lesser(first + lane_index(), segments.count.get() - 1);
      const index_t start = segments.start_of(mine);
      const auto end = static_cast<int>(detail::lesser(segments.end_of(mine), to.item) - from.item);
      const int stop = shuffle(end, wave_size - 1);
      const bool is_one_segment = shuffle(end, 0) == stop;
      IMPEL_UNROLL_BY(1)
      for (int row = done; row < stop; row += wave_size) {
        const int i = row + lane_index();
        const int owner = is_one_segment ? 0 : gpu::first_lane_above(end, i);
        const index_t rank = from.item + i - shuffle(start, owner);
        if (i < stop) (void)function(first + owner, index_t{rank}, from.item + i);
      }
      done = stop;
    }
  }
};

template <class Segments, class Function>
void run_segmented_bulk(context& call, Segments segments, Function function) {
  using kernel = segmented_bulk_kernel<Segments, Function>;
  // The host does not know how many items there are, so the grid always fills the device.
  const index_t blocks =
      index_t{tuning::segment_bulk_blocks_per_multiprocessor} * call.multiprocessors();
  gpu::launch(call, {blocks, kernel::max_threads}, kernel{segments, function});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
