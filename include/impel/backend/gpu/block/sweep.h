// One read of a whole range by a grid of resident blocks.
#pragma once

#include "aligned_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

/// How the threads of a grid share out a view.
template <class In>
struct sweep {
  static constexpr int threads = tuning::reduce_threads;
  static constexpr int width = group_width<In>;
  static constexpr int per_thread = width == 1 ? 4 : lesser(32, width* tuning::reduce_groups);
  static constexpr int tile = threads * per_thread;

  IMPEL_DEVICE static constexpr int offset(int k) {
    return k / width * threads * width + k % width;
  }

  /// Calls `visit(element, index)` for this thread's items in [first, n), in rising order, while
  /// `goes_on(tile_start)`. `first` is a multiple of the block's size.
  template <class Visit, class GoesOn>
  IMPEL_DEVICE IMPEL_INLINE static void run(const In& in, index_t first, index_t n, Visit visit,
                                            GoesOn goes_on) {
    const bool is_aligned = alignment<width>::holds(in);
    IMPEL_UNROLL_BY(1)
    for (index_t block = block_index();; block += block_count()) {
      const index_t start = first / threads * threads + block * tile;
      if (start >= n || !goes_on(start)) return;
      if (is_aligned && start + tile <= n) {
        const auto& aligned = alignment<width>::assume(in);
        const index_t mine = start + index_t{thread_index()} * width;
        IMPEL_UNROLL
        for (int k = 0; k < per_thread; ++k) visit(aligned[mine + offset(k)], mine + offset(k));
      } else {
        const auto size = static_cast<int>(lesser<index_t>(tile, n - start));
        IMPEL_UNROLL_BY(8)
        for (int i = thread_index(); i < size; i += threads) visit(in[start + i], start + i);
      }
    }
  }
};

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
