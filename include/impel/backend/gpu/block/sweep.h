// One read of a whole range by a grid of resident blocks.
#pragma once

#include "aligned_view.h"

IMPEL_NAMESPACE_BEGIN
namespace detail::gpu {
IMPEL_KERNELS_BEGIN

struct to_the_end {
  IMPEL_DEVICE IMPEL_INLINE bool operator()(index_t /*tile_start*/) const { return true; }
};

/// How the threads of a grid share out a view.
template <class In>
struct sweep {
  static constexpr int threads = tuning::reduce_threads;
  static constexpr int width = group_width<In>;
  static constexpr int per_thread = width == 1 ? 4 : lesser(32, width* tuning::reduce_groups);
  static constexpr int tile = threads * per_thread;

  /// Calls `visit(element, index)` for this thread's items in [first, n), in rising order, while
  /// `goes_on(tile_start)`. `first` is a multiple of the block's size.
  template <class Visit, class GoesOn = to_the_end>
  IMPEL_DEVICE IMPEL_INLINE static void run(const In& in, index_t first, index_t n, Visit visit,
                                            GoesOn goes_on = {}) {
    const bool is_aligned = alignment<width>::holds(in);
    IMPEL_UNROLL_BY(1)
    for (index_t block = block_index();; block += block_count()) {
      const index_t start = first + block * tile;
      if (start >= n || !goes_on(start)) return;
      if (is_aligned && start + tile <= n) {
        const index_t mine = start + index_t{thread_index()} * width;
        const In aligned = alignment<width>::assume(in + mine);
        visit_groups(aligned, mine, visit);
      } else {
        const auto size = static_cast<int>(lesser<index_t>(tile, n - start));
        IMPEL_UNROLL_BY(8)
        for (int i = thread_index(); i < size; i += threads) visit(in[start + i], start + i);
      }
    }
  }

 private:
  template <class Visit>
  IMPEL_DEVICE IMPEL_INLINE static void visit_groups(const In& aligned, index_t mine,
                                                     Visit& visit) {
    if constexpr (std::is_pointer_v<In> && width > 1 && is_light<std::remove_pointer_t<In>>) {
      // A visit that writes to memory would otherwise keep the loads apart.
      bare_optional<view_value_t<In>> items[per_thread];
      IMPEL_UNROLL
      for (int k = 0; k < per_thread; ++k)
        items[k].set(aligned[gpu::group_offset<width, threads>(k)]);
      IMPEL_UNROLL
      for (int k = 0; k < per_thread; ++k)
        visit(items[k].value, mine + gpu::group_offset<width, threads>(k));
    } else {
      IMPEL_UNROLL
      for (int k = 0; k < per_thread; ++k)
        visit(aligned[gpu::group_offset<width, threads>(k)],
              mine + gpu::group_offset<width, threads>(k));
    }
  }
};

/// The sum of one counter's `copies`, a power of two. Neighbouring counters start at different
/// copies, and so in different banks.
template <class Index>
IMPEL_DEVICE IMPEL_INLINE unsigned sum_of_copies(const unsigned* counters, Index which,
                                                 Index copies) {
  unsigned sum = 0;
  IMPEL_UNROLL_BY(2)
  for (Index copy = 0; copy < copies; ++copy) {
    sum += counters[which * copies + ((which + copy) & (copies - 1))];
  }
  return sum;
}

IMPEL_KERNELS_END
}  // namespace detail::gpu
IMPEL_NAMESPACE_END
