// chunk_minima: some lanes of a wave share each chunk, so no block ever waits for another.
#pragma once

#include "../block/aligned_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

template <class In, class T, class Less>
struct chunk_minima_kernel {
  static constexpr int max_threads = tuning::element_threads;
  static constexpr int width = group_width<In>;
  using shared = no_shared;

  In in;
  index_t chunks;
  int chunk_log;
  T* minima;
  Less less;
  /// A chunk has 2^lanes_log lanes.
  int lanes_log;

  IMPEL_DEVICE void operator()(shared& /*unused*/, tile_memory /*unused*/) const {
    const int lanes = 1 << lanes_log;
    const int lane = thread_index() & (lanes - 1);
    const int per_block = max_threads >> lanes_log;
    IMPEL_UNROLL_BY(1)
    for (index_t first = index_t{block_index()} * per_block; first < chunks;
         first += index_t{block_count()} * per_block) {
      // Spare lanes repeat the last chunk, since every lane must shuffle.
      const index_t chunk = first + (thread_index() >> lanes_log);
      bare_optional<T> least =
          least_of_lane(in + (lesser(chunk, chunks - 1) << chunk_log), lane, lanes);
      IMPEL_UNROLL_BY(1)
      for (int distance = 1; distance < lanes; distance *= 2) {
        keep_lesser(least, gpu::shuffle(least, lane_index() ^ distance).value);
      }
      if (lane == 0 && chunk < chunks) detail::construct(minima + chunk, least.value);
    }
  }

  IMPEL_DEVICE IMPEL_INLINE bare_optional<T> least_of_lane(const In& items, int lane,
                                                           int lanes) const {
    const int size = 1 << chunk_log;
    bare_optional<T> least;
    least.set(items[lane]);
    if (size >= width && alignment<width>::holds(items)) {
      IMPEL_UNROLL_BY(4)
      for (int i = lane * width; i < size; i += lanes * width) {
        const In group = alignment<width>::assume(items + i);
        IMPEL_UNROLL
        for (int k = 0; k < width; ++k) keep_lesser(least, group[k]);
      }
    } else {
      IMPEL_UNROLL_BY(8)
      for (int i = lane; i < size; i += lanes) keep_lesser(least, items[i]);
    }
    return least;
  }

  IMPEL_DEVICE IMPEL_INLINE void keep_lesser(bare_optional<T>& least, T item) const {
    if (detail::holds(less, item, least.value)) least.set(item);
  }
};

template <class Context, class In, class T, class Less, if_derived<Context, context> = 0>
void run_chunk_minima(Context& call, In in, index_t chunks, int chunk_log, T* minima, Less less) {
  using kernel = chunk_minima_kernel<In, T, Less>;
  if (chunks == 0) return;
  // Each lane has at least two groups of items, where the chunk is long enough.
  int lanes_log = 0;
  while (1 << lanes_log < smallest_wave && (4 * kernel::width) << lanes_log <= 1 << chunk_log) {
    ++lanes_log;
  }
  const index_t blocks = detail::lesser(detail::divide_up(chunks, kernel::max_threads >> lanes_log),
                                        gpu::most_blocks(kernel::max_threads));
  gpu::launch(call, {blocks, kernel::max_threads},
              kernel{in, chunks, chunk_log, minima, less, lanes_log});
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
